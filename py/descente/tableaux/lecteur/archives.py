"""Un classeur xlsx ou ods est une archive de textes en XML. Deux choses s’y font avant Calamine.

Le mesurer, car Calamine réserve de la mémoire pour toutes les cases jusqu’à la dernière qui est
remplie. Et récrire ses pourcentages, car Calamine donne 0,12 là où le tableur montre 12 %.
"""

import io
import re
import zipfile

from descente.tableaux.lecteur.grille import (
    MARGE,
    PLUS_DE_LIGNES,
    TROP_DE_LIGNES,
    exiger_une_taille_permise,
)

PLUS_GRAND_CLASSEUR_DEPLIE = 100_000_000
FEUILLE_XLSX = re.compile(r"xl/worksheets/[^/]+\.xml")
CONTENU_ODS = "content.xml"
# Les numéros qu’Excel réserve à « 0 % » et à « 0,00 % ».
POURCENTAGES_D_EXCEL = {b"9", b"10"}
NOMBRE = rb"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)"


def preparer(contenu: bytes) -> bytes:
    """Le classeur à donner à Calamine, s’il n’est pas trop grand."""
    archive = zipfile.ZipFile(io.BytesIO(contenu))
    if sum(partie.file_size for partie in archive.infolist()) > PLUS_GRAND_CLASSEUR_DEPLIE:
        raise ValueError("Une fois décompressé, ce classeur dépasse la limite de 100 Mo.")
    noms = archive.namelist()
    styles = (
        _styles_en_pourcentage(archive.read("xl/styles.xml")) if "xl/styles.xml" in noms else []
    )
    recrites = {}
    for nom in noms:
        if FEUILLE_XLSX.fullmatch(nom):
            _mesurer_xlsx(xml := archive.read(nom))
            if styles:
                recrites[nom] = _pourcentages_xlsx(xml, styles)
        elif nom == CONTENU_ODS:
            _mesurer_ods(xml := archive.read(nom))
            if b'"percentage"' in xml:
                recrites[nom] = _pourcentages_ods(xml)
    if not recrites:
        return contenu
    copie = io.BytesIO()
    with zipfile.ZipFile(copie, "w") as nouvelle:
        for nom in dict.fromkeys(noms):
            nouvelle.writestr(nom, recrites.get(nom) or archive.read(nom))
    return copie.getvalue()


def _mesurer_xlsx(xml: bytes) -> None:
    """Seules comptent les cases remplies : une case vide peut avoir une mise en forme."""
    fin = max(xml.rfind(b"v></"), xml.rfind(b"is></"), 0)
    derniere = re.match(rb' r="([A-Z]+)(\d+)"', xml[max(0, xml.rfind(b' r="', 0, fin)) :][:30])
    if not derniere:
        return
    hauteur = int(derniere[2])
    if hauteur > PLUS_DE_LIGNES + MARGE:
        _refuser_la_hauteur(xml.count(b"row>"), f"La case {(derniere[1] + derniere[2]).decode()}")
    # Jusqu’à la colonne Z, aucune hauteur permise ne fait trop de cases.
    lointaines = set(re.findall(rb'c r="([A-Z]{2,3})\d+"[^>]*(?<!/)>(?!</)', xml))
    exiger_une_taille_permise(hauteur, max(map(_numero_de_colonne, lointaines), default=1))


def _numero_de_colonne(lettres: bytes) -> int:
    return sum(26**rang * (lettre - ord("A") + 1) for rang, lettre in enumerate(lettres[::-1]))


def _mesurer_ods(xml: bytes) -> None:
    """Une suite de lignes ou de cases pareilles n’y est écrite qu’une fois, avec leur nombre."""
    for feuille in xml.split(b"<table:table ")[1:]:
        utile = feuille[: feuille.rfind(b"office:value-type") + 1]
        ecrites = utile.count(b"<table:table-row")
        hauteur = ecrites + _repetitions(utile, b"rows")
        if hauteur > PLUS_DE_LIGNES + MARGE:
            _refuser_la_hauteur(ecrites, f"Une case de la ligne {hauteur}")
        if re.search(rb'columns-repeated="\d\d', utile):
            lignes = utile.split(b"<table:table-row")[1:]
            debuts = (ligne[: ligne.rfind(b"office:value-type") + 1] for ligne in lignes)
            exiger_une_taille_permise(hauteur, max(_repetitions(d, b"columns") for d in debuts))


def _repetitions(xml: bytes, sens: bytes) -> int:
    return sum(int(n) - 1 for n in re.findall(rb'number-%b-repeated="(\d{1,9})"' % sens, xml))


def _refuser_la_hauteur(lignes_ecrites: int, derniere_case: str) -> None:
    if lignes_ecrites > PLUS_DE_LIGNES:
        raise ValueError(TROP_DE_LIGNES)
    raise ValueError(
        f"{derniere_case} est remplie, au-delà de la limite de 200 000 lignes. "
        "Effacez-la, ou copiez votre tableau dans un nouveau classeur."
    )


def _styles_en_pourcentage(xml: bytes) -> list[bytes]:
    """Leurs rangs, que les cases citent dans leur attribut s."""
    formats = set(POURCENTAGES_D_EXCEL)
    for balise in re.findall(rb"<numFmt [^>]*>", xml):
        # Entre guillemets ou après une barre inverse, % n’est qu’un signe ajouté au nombre.
        if b"%" in re.sub(rb"&quot;.*?&quot;|\\.", b"", balise):
            formats.update(re.findall(rb'numFmtId="(\d+)"', balise))
    styles = xml.partition(b"<cellXfs")[2].partition(b"</cellXfs>")[0].split(b"<xf")[1:]
    return [
        b"%d" % rang
        for rang, style in enumerate(styles)
        if formats.intersection(re.findall(rb'numFmtId="(\d+)"', style))
    ]


def _pourcentages_xlsx(xml: bytes, styles: list[bytes]) -> bytes:
    case = rb'<c (r="\w+") s="(?:%b)"(?: t="n")?>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>%b</v>'
    return re.sub(
        case % (b"|".join(styles), NOMBRE),
        lambda lu: b'<c %b t="str"><v>%b</v>' % (lu[1], _en_pourcentage(lu[2])),
        xml,
    )


def _pourcentages_ods(xml: bytes) -> bytes:
    return re.sub(
        rb'office:value-type="percentage" office:value="%b"' % NOMBRE,
        lambda lu: b'office:value-type="string" office:string-value="%b"' % _en_pourcentage(lu[1]),
        xml,
    )


def _en_pourcentage(nombre: bytes) -> bytes:
    """Jamais avec trois décimales, qui pourraient passer pour des milliers."""
    ecrit = f"{100 * float(nombre):.15g}".replace(".", ",")
    return re.sub(r"(,\d{3})$", r"\g<1>0", ecrit).encode() + b" %"
