"""Ce qu’est une case, vue seule : une valeur (nombre, date, durée), un trou ou un mot."""

import functools
import re
from collections.abc import Sequence

from descente.tableaux.lecteur.dates import forme_de_date, numero_du_mois
from descente.tableaux.lecteur.durees import est_une_duree
from descente.tableaux.lecteur.gabarits import gabarit
from descente.tableaux.lecteur.nombres import est_un_nombre

ERREUR_DE_TABLEUR = r"#(N/?A|DIV/0|VAL(EUR|UE)|REF|NOM(BRE)?|NAME|NUM|NULL?|#+)[!?]?"
TROU = re.compile(
    rf"[-\u2013\u2014?.…/:*_]*|n[./]? ?[acds]\.?|s[./]?o\.?|mq|nan|null|none|abs(ente?)?\.?"
    rf"|{ERREUR_DE_TABLEUR}",
    re.IGNORECASE,
)
COMMENTAIRE = re.compile(rf"(?!{ERREUR_DE_TABLEUR}$)(#(?!\d+$)|//|% )")


def est_une_valeur(case: str) -> bool:
    return _est_le_gabarit_d_une_valeur(gabarit(case))


@functools.lru_cache(maxsize=4096)
def _est_le_gabarit_d_une_valeur(forme: str) -> bool:
    if "0" not in forme:
        return 3 <= len(forme) <= 10 and bool(numero_du_mois(forme))
    return bool(est_un_nombre(forme) or forme_de_date(forme) or est_une_duree(forme))


def est_un_trou(case: str) -> bool:
    return bool(TROU.fullmatch(case))


def est_un_mot(case: str) -> bool:
    return not est_un_trou(case) and not est_une_valeur(case)


def est_un_commentaire(ligne: Sequence[str]) -> bool:
    return bool(ligne and COMMENTAIRE.match(ligne[0]))


def valeurs(ligne: Sequence[str]) -> set[int]:
    """Les rangs des colonnes où cette ligne a une valeur. Un commentaire n’en a aucune."""
    if est_un_commentaire(ligne):
        return set()
    return {rang for rang, case in enumerate(ligne) if case and est_une_valeur(case)}
