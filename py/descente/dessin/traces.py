"""Des graphiques. Les tracés qui se suivent partagent une figure, jusqu’à montrer()."""

import atexit
import itertools
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from descente.coulisses.typographie import puissance_de_dix
from descente.dessin.debordement import partie_finie
from descente.dessin.figure import Axe, Couleur, Figure, Intervalle, Trace
from descente.dessin.geometrie import courbes_de_niveau, etendue, paliers
from descente.modele import Valeurs
from descente.solution import moindres_carres

COULEURS: tuple[Couleur, ...] = ("line", "kept-0", "gradient", "kept-1")

_traces: list[Trace] = []
# Les données dont la figure en cours montre la carte de l’erreur, si c’en est une.
_carte: list[Valeurs] = []


def tracer_points(x: Valeurs, y: Valeurs, nom: str = "") -> None:
    """Trace un point pour chaque paire (x, y). Le nom s’affiche dans la légende."""
    _preparer()
    premier = not any(trace.genre == "points" for trace in _traces)
    _ajouter(Trace("points", x, y, "data" if premier else _couleur(), nom))


def tracer_droite(m: float, b: float, nom: str = "") -> None:
    """Trace la droite de pente m et d’ordonnée à l’origine b."""
    _preparer()
    _ajouter(Trace("droites", [m], [b], _couleur(), nom))


def tracer_courbe(x: Valeurs, y: Valeurs | None = None, nom: str = "") -> None:
    """Relie les points (x, y). Avec une seule suite de valeurs, l’axe horizontal est leur rang."""
    _preparer()
    x, y = (np.arange(len(x), dtype=float), x) if y is None else (x, y)
    _ajouter(Trace("courbe", x, y, _couleur(), nom))


def tracer_trajet(m: Valeurs, b: Valeurs, x: Valeurs, y: Valeurs, nom: str = "") -> None:
    """Trace les (m, b) successifs d’une descente, sur la carte de l’erreur des données x et y."""
    moindres_carres(x, y)  # Sans meilleure droite, pas de carte : autant le dire tout de suite.
    _preparer(x, y)
    _ajouter(Trace("trajet", m, b, _couleur(), nom))


def montrer(titre: str = "", axe_x: str = "", axe_y: str = "") -> None:
    """Termine la figure en cours et lui donne des titres. La dernière se montre toute seule."""
    traces, donnees = _traces.copy(), _carte.copy()
    _traces.clear()
    _carte.clear()
    if traces and donnees:
        afficher(carte(traces, donnees[0], donnees[1], titre))
    elif traces:
        afficher(graphique(traces, titre, axe_x, axe_y))


def _preparer(*donnees: Valeurs) -> None:
    if len(donnees) != len(_carte) or not all(map(np.array_equal, donnees, _carte)):
        montrer()
    _carte[:] = [valeurs.copy() for valeurs in donnees]


def _ajouter(trace: Trace) -> None:
    partie, remarque = partie_finie(trace)
    if remarque:
        print(remarque)
    if len(partie.x):
        _traces.append(partie)


def _couleur() -> Couleur:
    return COULEURS[sum(trace.couleur != "data" for trace in _traces) % len(COULEURS)]


def graphique(traces: list[Trace], titre: str, axe_x: str, axe_y: str) -> Figure:
    """Une figure cadrée sur ses points et ses courbes, ou à défaut sur ses droites."""
    cadres = [(trace.x, trace.y) for trace in traces if trace.genre != "droites"]
    bords = np.array([0.0, 10.0])
    cadres = cadres or [(bords, np.multiply(trace.x, bords) + trace.y) for trace in traces]
    x, y = (np.concatenate(valeurs) for valeurs in zip(*cadres, strict=True))
    return Figure(axe(axe_x, etendue(x, 0.05)), axe(axe_y, etendue(y, 0.08)), traces, titre)


def carte(traces: list[Trace], x: Valeurs, y: Valeurs, titre: str) -> Figure:
    """Une figure cadrée sur les départs et sur le fond : un trajet qui diverge en sort."""
    fond = np.array(moindres_carres(x, y))
    trajets = [np.column_stack([trace.x, trace.y]) for trace in traces]
    portee = 2.5 * max(math.dist(trajet[0], fond) for trajet in trajets) or np.inf
    points = np.vstack([fond, *trajets])
    proches = points[np.hypot(*(points - fond).T) <= portee]
    cote = np.ptp(proches, axis=0).max() or abs(fond).max() or 1
    milieux = (proches.min(axis=0) + proches.max(axis=0)) / 2
    axe_m, axe_b = ((milieu - 0.65 * cote, milieu + 0.65 * cote) for milieu in milieux)
    niveaux = courbes_de_niveau(x, y, paliers(x, y, axe_m, axe_b, 10))
    decor = Trace("niveaux", niveaux[:, 0], niveaux[:, 1], "data")
    repere = Trace("repere", fond[:1], fond[1:], "best", "fond")
    return Figure(axe("m", axe_m), axe("b", axe_b), [decor, *traces, repere], titre, True)


def axe(titre: str, domaine: Intervalle) -> Axe:
    """Ses graduations comptent en milliers, en millions… quand les nombres seraient trop longs."""
    grandeur = math.log10(max(map(abs, domaine)))
    puissance = 0 if -1 <= grandeur < 4 else 3 * math.floor(grandeur / 3)
    if puissance:
        noms = {3: "milliers", 6: "millions", 9: "milliards"}
        unite = noms.get(puissance, puissance_de_dix(puissance))
        titre = f"{titre} ({unite})" if titre else unite.capitalize()
    return Axe(titre, domaine, 10.0**puissance)


def _enregistrer(figure: Figure) -> None:
    try:
        from descente.dessin.papier import enregistrer
    except ModuleNotFoundError:
        print("Pour obtenir la figure, installez matplotlib : python -m pip install matplotlib")
        return
    noms = (Path(f"figure-{numero}.png") for numero in itertools.count(1))
    fichier = next(nom for nom in noms if not nom.exists())
    enregistrer(figure, fichier, "png")
    print(f"Figure enregistrée dans {fichier}")


# Dans le navigateur, cette fonction est remplacée par une autre, qui dessine sous la cellule.
afficher: Callable[[Figure], None] = _enregistrer
atexit.register(montrer)
