"""Pour de grandes données : deux points qui ont le même paysage, à l’altitude près."""

import functools

import numpy as np

from descente import entrainement
from descente.entrainement import Descente, juger
from descente.modele import Valeurs, erreur, predire
from descente.solution import centrer, moindres_carres

BEAUCOUP_DE_POINTS = 500


@functools.wraps(entrainement.descendre)
def descendre(
    x: Valeurs, y: Valeurs, taux: float, pas: int, depart: tuple[float, float] = (0, 0)
) -> Descente:
    if len(x) < BEAUCOUP_DE_POINTS or pas < 10:
        return entrainement.descendre(x, y, taux, pas, depart)
    # Le gradient ne dépend que des moyennes de x, de y, de x² et de xy. Ces deux points ont les
    # mêmes : un pas ne coûte donc pas plus cher avec un million de points qu’avec deux.
    fond = moindres_carres(x, y)
    deux_x = x.mean() + centrer(x).std() * np.array([-1, 1])
    m, b, erreurs, _ = entrainement.descendre(deux_x, predire(*fond, deux_x), taux, pas, depart)
    return Descente(m, b, erreurs + erreur(*fond, x, y), juger(m[-1], b[-1], x, y, taux))
