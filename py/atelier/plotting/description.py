"""A figure in French words, for those who cannot see it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.container import BarContainer
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Wedge
from mpl_toolkits.mplot3d.art3d import Poly3DCollection  # type: ignore[import-untyped]

from descente.coulisses.typographie import composer, en_francais

MOST_CHARACTERS = 1_500
NOUNS = {
    AxesImage: ("image", "images"),
    ContourSet: ("carte de niveaux", "cartes de niveaux"),
    Poly3DCollection: ("surface", "surfaces"),
    QuadMesh: ("carte de couleurs", "cartes de couleurs"),
    Wedge: ("secteur", "secteurs"),
}


def of(figure: Figure) -> str:
    charts = (axes for axes in figure.axes if axes.get_label() != "<colorbar>")
    sentences = [text.get_text() for text in figure.texts]
    sentences += [sentence for axes in charts for sentence in _chart(axes)]
    whole = composer(". ".join(sentences or ["Figure"]) + ".")
    return whole if len(whole) <= MOST_CHARACTERS else whole[:MOST_CHARACTERS] + "…"


def omission(figure: Figure) -> str | None:
    """A gap made of NaN may be meant. An infinity, or a curve with nothing left, is not."""
    for line in (line for axes in figure.axes for line in axes.lines):
        points = np.asarray(line.get_xydata())
        if np.isinf(points).any() or (len(points) and np.isnan(points).any(axis=1).all()):
            return "Les valeurs infinies (`inf`) ou indéfinies (`nan`) ne sont pas tracées."
    return None


def _chart(axes: Axes) -> Iterator[str]:
    counts = Counter[tuple[str, str]]()
    for nouns, count in _contents(axes):
        counts[nouns] += count
    parts = [f"{en_francais(n)} {nouns[n > 1]}" for nouns, n in counts.items() if n]
    title = axes.get_title() or axes.get_title("left") or axes.get_title("right")
    yield f"Graphique{_quoted(title)}" + (f" : {', '.join(parts)}" if parts else "")
    names = {"3d": ("x", "y", "z"), "polar": ()}.get(axes.name, ("horizontal", "vertical"))
    for name, letter in zip(names if axes.axison or axes.name == "3d" else (), "xyz", strict=False):
        yield _axis(name, getattr(axes, f"{letter}axis"))
    legend = axes.get_legend()
    for heading, texts in (
        ("Légende", legend.get_texts() if legend else []),
        ("Textes", axes.texts),
    ):
        if words := [text.get_text() for text in texts if text.get_text()]:
            yield f"{heading} : {', '.join(words)}"


def _contents(axes: Axes) -> Iterator[tuple[tuple[str, str], int]]:
    for artist in axes.get_children():
        if isinstance(artist, Line2D) and artist.get_linestyle() != "None":
            yield ("courbe", "courbes"), len(artist.get_path()) > 1
        elif isinstance(artist, Line2D) and artist.get_label() != "_nolegend_":
            yield ("point", "points"), len(artist.get_path())
        elif isinstance(artist, PathCollection):
            yield ("point", "points"), len(np.asarray(artist.get_offsets()))
        yield from ((nouns, 1) for kind, nouns in NOUNS.items() if isinstance(artist, kind))
    for bars in axes.containers:
        if isinstance(bars, BarContainer):
            yield ("barre", "barres"), len(bars)


def _axis(name: str, axis: Axis) -> str:
    text = f"Axe {name}{_quoted(axis.get_label_text())}"
    if axis.get_converter():
        # Dates or categories: their numbers would mean nothing.
        return f"{text} : {', '.join(label.get_text() for label in axis.get_ticklabels())}"
    low, high = (en_francais(float(end), 3) for end in axis.get_view_interval())
    return f"{text}{', logarithmique,' if axis.get_scale() == 'log' else ''} de {low} à {high}"


def _quoted(text: str) -> str:
    return f" « {text} »" if text else ""
