"""Stands in for the back ends that write documents or open windows."""

raise NotImplementedError(
    "Ici, matplotlib n’ouvre pas de fenêtre et n’écrit ni PDF ni PostScript. "
    "Montrez la figure avec plt.show(), ou enregistrez-la en PNG ou en SVG."
)
