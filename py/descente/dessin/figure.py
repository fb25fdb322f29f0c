"""Une figure, décrite sans être dessinée : ses axes et ce qui s’y trouve."""

from typing import Literal, NamedTuple

from descente.modele import Valeurs

Couleur = Literal["data", "line", "best", "gap", "gradient", "kept-0", "kept-1", "ink"]
Genre = Literal["points", "cercles", "courbe", "droites", "trajet", "niveaux", "surfaces", "repere"]
Intervalle = tuple[float, float]


class Trace(NamedTuple):
    """Des coordonnées, et la façon de les montrer.

    Pour "courbe", "niveaux" et "surfaces", x et y peuvent avoir une rangée par objet. Pour
    "droites", ce sont les m et les b successifs d’une même droite.
    """

    genre: Genre
    x: Valeurs | list[float]
    y: Valeurs | list[float]
    couleur: Couleur
    nom: str = ""


class Axe(NamedTuple):
    titre: str
    domaine: Intervalle
    unite: float = 1
    """Les graduations comptent en cette unité : 1000 pour des milliers."""
    graduations: list[tuple[float, str]] | None = None
    """Leur place et leur texte, quand ce ne sont pas les nombres habituels."""


class Figure(NamedTuple):
    x: Axe
    y: Axe
    traces: list[Trace]
    titre: str = ""
    meme_echelle: bool = False
