"""What an applet ships with: its first frame, its code and its figures for paper."""

import inspect
import io
import json
import math

import numpy as np

from atelier.applets import scenes
from atelier.screen import Drawing, to_json
from descente.dessin.figure import Figure, Trace
from descente.modele import Valeurs
from descente.tableaux import jeux
from descente_site.markdown import listing

MOST_MARKS = 600


def opening(name: str, *data: Valeurs) -> Drawing:
    """All that an applet's script starts from."""
    scene = scenes.load(name)
    # Through JSON, so that the first frame gets its parameters as later ones will.
    setup: Drawing = json.loads(to_json(scene.setup(*data)))
    inputs = list(inspect.signature(scene.frame).parameters)
    frame = scenes.draw(name, {key: setup["params"][key] for key in inputs})
    return setup | {"inputs": inputs, "rules": scene.STATE, "frame": frame}


def applet(name: str) -> Drawing:
    scene = scenes.load(name)
    houses = jeux.maisons() if inspect.signature(scene.setup).parameters else ()
    figures, caption = scene.still(*houses)
    return {
        "opening": opening(name, *houses),
        "code": "".join(map(listing.listing, scene.SHOWN)),
        "pictures": [(figure.titre, svg(figure)) for figure in figures],
        "caption": caption,
    }


def svg(figure: Figure) -> str:
    from descente.dessin import papier  # Slow to import, and most jobs do not need it.

    picture = io.BytesIO()
    papier.enregistrer(figure._replace(traces=list(map(_sampled, figure.traces))), picture, "svg")
    return picture.getvalue().decode()


def _sampled(trace: Trace) -> Trace:
    """Each dot, stroke or square is an element of the SVG, so a crowd of them is thinned."""
    if trace.genre != "points" and np.ndim(trace.x) == 1:
        return trace
    stride = math.ceil(len(trace.x) / MOST_MARKS)
    return trace._replace(x=trace.x[::stride], y=trace.y[::stride])
