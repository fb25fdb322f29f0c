"""Lire les colonnes d’un tableau dont on connaît l’en-tête et les lignes."""

import dataclasses

import numpy as np

from descente.modele import Valeurs
from descente.tableaux.lecteur.bilans import est_un_libelle_de_bilan
from descente.tableaux.lecteur.cases import est_un_trou, est_une_valeur
from descente.tableaux.lecteur.dates import ANNONCE_UNE_DATE, Dates, numero_du_mois
from descente.tableaux.lecteur.durees import lire_durees, sont_des_durees
from descente.tableaux.lecteur.gabarits import Groupe, grouper
from descente.tableaux.lecteur.grille import NOMBRE_LU, TEXTE, Grille
from descente.tableaux.lecteur.nombres import Nombres
from descente.tableaux.lecteur.noms import Noms
from descente.tableaux.lecture import Doute

ECHANTILLON = 200
A_COTE = "à côté du tableau"


@dataclasses.dataclass
class Colonne:
    nom: str
    rang: int
    valeurs: Valeurs
    """NaN pour une case illisible. Dans une colonne de dates, 0 pour toutes les autres."""
    unite: str = ""
    dates: np.ndarray | None = None
    par_trimestre: bool = False
    doute: Doute | None = None


class Corps:
    """Les colonnes lues sur ces rangs de la grille, et pourquoi les autres ne le sont pas."""

    def __init__(
        self,
        grille: Grille,
        noms: Noms,
        rangs: np.ndarray,
        decimale: str | None,
        jour_en_premier: bool | None,
    ) -> None:
        self.grille, self.noms, self.rangs = grille, noms, rangs
        self.decimale, self.jour_en_premier = decimale, jour_en_premier
        self.colonnes: list[Colonne] = []
        self.ecartees: dict[int, str] = {}
        # Par réglage, ce qu’une colonne ne tranche pas seule, même si la réponse est connue.
        self.questions: dict[str, Doute] = {}
        # Les colonnes qui ne prouvent pas leur signe décimal, ou l’ordre de leurs dates.
        self._en_attente: list[tuple[Colonne, Nombres | Dates]] = []
        self._signes: set[str] = set()
        self._ordres: set[bool] = set()
        # Une note, seule sur sa ligne, ne dit rien de sa colonne.
        remplies = grille.remplies[rangs].sum(axis=1)
        self._pleines = rangs[remplies >= min(2, remplies.max(initial=0))]
        for rang, nom in enumerate(noms.distincts()):
            if not grille.remplies[rangs, rang].any():
                if noms.ecrits[rang]:
                    self.ecartees[rang] = "vide"
            elif raison := self._raison_d_ecarter(rang):
                self.ecartees[rang] = raison
            else:
                self.colonnes.append(self._lire(nom, rang))
        self._lever_les_doutes()
        for colonne in self.colonnes:
            if not self._est_lisible(colonne):
                self.ecartees[colonne.rang] = "valeurs illisibles"
            elif len(rangs) > 1 and _est_une_seule_date(colonne):
                self.ecartees[colonne.rang] = "toujours la même date"
        self.colonnes = [c for c in self.colonnes if c.rang not in self.ecartees]

    def _raison_d_ecarter(self, rang: int) -> str | None:
        if rang == 0 and self.noms.lignes_nommees:
            return "noms des lignes"
        if self._est_a_cote(rang):
            return A_COTE
        remplies = self._pleines[self.grille.remplies[self._pleines, rang]]
        echantillon = self.grille.textes(remplies[:: len(remplies) // ECHANTILLON + 1], rang)
        cases = [c for c in echantillon if not est_un_trou(c) and not est_un_libelle_de_bilan(c)]
        return None if 2 * sum(map(est_une_valeur, cases)) >= len(cases) > 0 else "texte"

    def _est_a_cote(self, rang: int) -> bool:
        """Sans nom, et séparée de la dernière colonne nommée par une colonne vide."""
        ecrits = self.noms.ecrits
        if not any(ecrits) or any(ecrits[rang:]):
            return False
        if self.grille.separateur in (",", " ") and rang >= self.noms.largeur:
            return True
        derniere = max(j for j, nom in enumerate(ecrits) if nom)
        return not self.grille.remplies[self.rangs, derniere + 1 : rang].any(axis=0).all()

    def _lire(self, nom: str, rang: int) -> Colonne:
        hauteur = len(self.rangs)
        colonne = Colonne(nom, rang, np.full(hauteur, np.nan), self.noms.unites[rang])
        cases = self.grille.colonne(rang, self.rangs)
        if self.grille.nombres is not None:
            colonne.valeurs = self.grille.nombres[self.rangs, rang]
            if ANNONCE_UNE_DATE.search(nom):  # 20240301 n’est peut-être pas un nombre.
                entiers = (colonne.valeurs % 1 == 0) & (abs(colonne.valeurs) < 1e15)
                cases = cases.copy()
                cases[entiers] = colonne.valeurs[entiers].astype(np.int64).astype(TEXTE)
            if ((cases == NOMBRE_LU) | (cases == "")).all():
                return colonne
        groupes = grouper(cases.tolist())
        chiffrees = sum(len(groupe) for groupe in groupes if "0" in groupe.gabarit)
        dates = Dates(nom, groupes, hauteur)
        if dates.formes and 2 * np.count_nonzero(~np.isnat(dates.lire(None))) > chiffrees:
            self._ordres |= dates.preuves
            self._en_attente.append((colonne, dates))
        elif 2 * chiffrees < sum(len(g) for g in groupes if numero_du_mois(g.gabarit)):
            colonne.valeurs, colonne.unite = _mois(groupes, hauteur), "mois"
        elif sont_des_durees(groupes):
            colonne.valeurs, colonne.unite = lire_durees(f"{nom} {colonne.unite}", groupes, hauteur)
        else:
            nombres = Nombres(nom, groupes, hauteur)
            self._signes |= nombres.preuves
            if len(nombres.preuves) == 1 or not nombres.doute(set()):
                _remplir(colonne, nombres, None)
            else:
                self._en_attente.append((colonne, nombres))
        return colonne

    def _lever_les_doutes(self) -> None:
        """Par ce qui est demandé, sinon par ce que prouvent les autres colonnes."""
        # Là où la virgule sépare les cases, le point est décimal, sauf preuve du contraire.
        signes = self._signes or ({"."} if self.grille.separateur == "," else set())
        decimale, ordre = self.decimale, self.jour_en_premier
        if ordre is None and len(self._ordres) == 1:
            [ordre] = self._ordres
        if decimale is None and len(signes) == 1:
            [decimale] = signes
        for colonne, lecteur in self._en_attente:
            question = lecteur.doute(set()) if isinstance(lecteur, Nombres) else lecteur.doute()
            if question:
                self.questions.setdefault(question.reglage, question)
            if isinstance(lecteur, Nombres):
                colonne.doute = None if self.decimale else lecteur.doute(signes)
                _remplir(colonne, lecteur, decimale)
            else:
                colonne.doute = question if ordre is None else None
                colonne.dates, colonne.par_trimestre = lecteur.lire(ordre), lecteur.par_trimestre
                colonne.valeurs = np.where(np.isnat(colonne.dates), np.nan, 0.0)
        self._en_attente.clear()
        self.decimale, self.jour_en_premier = decimale, ordre

    def _est_lisible(self, colonne: Colonne) -> bool:
        """Des codes comme 2019-20 ou 4B ressemblent un par un à des valeurs, mais pas ensemble."""
        illisibles = self.rangs[np.isnan(colonne.valeurs)]
        pas = len(illisibles) // ECHANTILLON + 1
        trompeuses = sum(map(est_une_valeur, self.grille.textes(illisibles[::pas], colonne.rang)))
        return len(self.rangs) - len(illisibles) >= max(1, pas * trompeuses)


def _est_une_seule_date(colonne: Colonne) -> bool:
    return colonne.dates is not None and not np.ptp(colonne.dates[~np.isnat(colonne.dates)])


def _remplir(colonne: Colonne, nombres: Nombres, decimale: str | None) -> None:
    """Sans toucher aux nombres qu’un classeur a donnés tout lus."""
    valeurs, unite = nombres.lire(decimale)
    colonne.valeurs = np.where(np.isnan(valeurs), colonne.valeurs, valeurs)
    colonne.unite = colonne.unite or unite


def _mois(groupes: list[Groupe], hauteur: int) -> Valeurs:
    """Leurs numéros. De septembre à juin, janvier est le treizième."""
    numeros = np.full(hauteur, np.nan)
    for groupe in groupes:
        numeros[groupe.rangs] = numero_du_mois(groupe.gabarit) or np.nan
    lus = numeros[~np.isnan(numeros)]
    if len(lus) <= 12 and (np.diff(lus) % 12 == 1).all():
        numeros[numeros < lus[0]] += 12
    return numeros
