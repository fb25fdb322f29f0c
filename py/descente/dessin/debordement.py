"""Ce qu’on peut encore tracer d’une descente qui a divergé."""

import numpy as np

from descente.dessin.figure import Trace

# Aucune mesure n’atteint cette grandeur : une suite qui y arrive s’est emballée.
DEMESURE = 1e30
CONSEIL = "Si c’est une descente, elle diverge : son taux est probablement trop grand."


def partie_finie(trace: Trace) -> tuple[Trace, str]:
    """Une copie du tracé sans ses inf ni ses nan, et une remarque s’il en avait."""
    paires = np.array([trace.x, trace.y])
    finies = np.isfinite(paires).all(axis=0)
    # Une droite ou une carte demande encore des produits, qui ne doivent pas déborder.
    borne = 1e70 if trace.genre in ("droites", "trajet") else 1e300
    x, y = paires[:, finies].clip(-borne, borne)
    partie = trace._replace(x=x, y=y)
    if finies.all():
        return partie, ""
    if trace.genre == "droites":
        return partie, f"La droite n’est pas tracée : m vaut {trace.x[0]:g} et b, {trace.y[0]:g}."
    rang, omis = finies.argmin(), len(finies) - len(x)
    remarque = (
        f"Le point de rang {rang} n’est pas tracé : il contient inf ou nan."
        if omis == 1
        else f"{omis} points sur {len(finies)} ne sont pas tracés : ils contiennent inf ou nan. "
        f"Le premier est au rang {rang}."
    )
    if rang and abs(paires[:, rang - 1]).max() > DEMESURE:
        remarque += f" Les nombres ont grandi jusqu’à déborder. {CONSEIL}"
    return partie, remarque
