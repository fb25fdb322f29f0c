"""Le choix des axes d’une figure, d’après ce qui s’y trouve."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from descente.coulisses.typographie import MULTIPLES, puissance_de_dix
from descente.dessin.figure import Axe, Figure, Intervalle, Trace
from descente.dessin.geometrie import courbes_de_niveau, etendue, paliers
from descente.dessin.logarithme import axe_log
from descente.modele import Valeurs
from descente.solution import moindres_carres


class Demande(NamedTuple):
    """Ce que le programme a précisé sur un axe."""

    sens: str
    titre: str
    limites: Intervalle | None = None
    log: bool = False

    def axe(self, contenu: Intervalle) -> Axe:
        if self.limites is None:
            domaine = retenir(self, contenu)
        elif not self.log:
            domaine = self.limites
        elif self.limites[0] > 0:
            domaine = math.log10(self.limites[0]), math.log10(self.limites[1])
        else:
            raise ValueError("Les limites d’un axe logarithmique doivent dépasser 0.")
        return (axe_log if self.log else axe)(self.titre, domaine)


def cadrer(traces: list[Trace], en_x: Demande, en_y: Demande) -> Figure:
    """Une figure cadrée sur ses points et ses courbes, ou à défaut sur ses droites."""
    cadres = [(trace.x, trace.y) for trace in traces if trace.genre != "droites"]
    bords = np.array(en_x.limites or [0.0, 10.0])
    cadres = cadres or [(bords, np.multiply(trace.x, bords) + trace.y) for trace in traces]
    x, y = (np.concatenate(valeurs, axis=None) for valeurs in zip(*cadres, strict=True))
    return Figure(en_x.axe(etendue(x, 0.05)), en_y.axe(etendue(y, 0.08)), traces)


def graphique(traces: list[Trace], titre: str, axe_x: str, axe_y: str) -> Figure:
    return cadrer(traces, Demande("x", axe_x), Demande("y", axe_y))._replace(titre=titre)


def carte(traces: list[Trace], en_m: Demande, en_b: Demande, x: Valeurs, y: Valeurs) -> Figure:
    """Une figure cadrée sur les départs et sur le fond : un trajet qui diverge en sort."""
    fond = np.array(moindres_carres(x, y))
    trajets = [np.column_stack([trace.x, trace.y]) for trace in traces]
    portee = 2.5 * max(math.dist(trajet[0], fond) for trajet in trajets) or np.inf
    points = np.vstack([fond, *trajets])
    proches = points[np.hypot(*(points - fond).T) <= portee]
    cote = np.ptp(proches, axis=0).max() or abs(fond).max() or 1
    milieux = (proches.min(axis=0) + proches.max(axis=0)) / 2
    axe_m, axe_b = (
        demande._replace(titre=demande.titre or nom).axe(
            (milieu - 0.65 * cote, milieu + 0.65 * cote)
        )
        for demande, nom, milieu in zip((en_m, en_b), "mb", milieux, strict=True)
    )
    niveaux = courbes_de_niveau(x, y, paliers(x, y, axe_m.domaine, axe_b.domaine, 10))
    decor = Trace("niveaux", niveaux[:, 0], niveaux[:, 1], "data")
    repere = Trace("repere", fond[:1], fond[1:], "best", "fond")
    return Figure(axe_m, axe_b, [decor, *traces, repere], meme_echelle=True)


def axe(titre: str, domaine: Intervalle) -> Axe:
    """Ses graduations comptent en milliers, en millions… quand les nombres seraient trop longs."""
    grandeur = math.log10(max(map(abs, domaine)))
    puissance = 0 if -1 <= grandeur < 4 else 3 * math.floor(grandeur / 3)
    if puissance:
        unite = MULTIPLES.get(puissance, puissance_de_dix(puissance))
        titre = f"{titre} ({unite})" if titre else unite.capitalize()
    return Axe(titre, domaine, 10.0**puissance)


# Pendant une expérience, cette fonction est remplacée par une autre, qui garde les axes immobiles.
retenir: Callable[[Demande, Intervalle], Intervalle] = lambda _, contenu: contenu  # noqa: E731
