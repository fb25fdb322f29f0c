"""La descente avec élan : chaque pas reprend une part du précédent."""

from collections.abc import Callable

from descente.entrainement import Parametres


def avec_elan(gradient: Callable[..., Parametres], elan: float) -> Callable[..., Parametres]:
    """Un gradient pour marcher(), qui se souvient. Avec un élan de 0, rien ne change."""
    vitesse: Parametres = []

    def pousser(*parametres: object) -> Parametres:
        nonlocal vitesse
        derivees = gradient(*parametres)
        precedente = vitesse or [0] * len(derivees)
        vitesse = [elan * v + d for v, d in zip(precedente, derivees, strict=True)]
        return vitesse

    return pousser
