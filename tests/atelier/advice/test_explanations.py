"""Each piece of advice appears where its cause is, and not on code that only fails alike."""

import pytest

from descente_site.precompute import cells

ARRAYS = "import numpy as np\nx, y = np.array([1., 2, 3]), np.array([4., 4, 9])\n"
OTHERS = ["def predire(m, b, x): return m", "pente = 2", "print([k for k in 'a'])"]


def explanation(code):
    failure = cells.output({"code": ARRAYS + code, "others": OTHERS})["failure"]
    return failure["explanation"].replace("\u00a0", " ").replace("\u202f", " ")


@pytest.mark.parametrize(
    ("code", "true", "false"),
    [
        ("for i in x: y[i]", "prend les valeurs de `x`", "suspension"),
        ("[y[i] for i in [0, 1.5]]", "nombre entier", "suspension"),
        ("r = [5, 6]\nfor i in r: y[i]", "prend les valeurs de `r`", "suspension"),
        ("y[3]", "Ce rang n’existe pas", "boucle"),
        ("y[0][0]", "un nombre seul", "Ce rang"),
        ("y[0, 0]", "", "Ce rang"),
        ("[].pop()", "", "Ce rang"),
        ("e = []\nfor v in x: e = e.append(v)", "modifie `e` sur place", "`return`"),
        ("def f(): pass\na = None\na + 1", "`a` vaut `None`", "`return`"),
        ("def f(): pass\na = f()\na + 1", "`f` ne renvoie rien", "sur place"),
        ("def f(n):\n if n: return 1\nf(0) + 1", "vaut `None`", "`return`"),
        ("def g(): pass\n{}.get(1) + 1", "vaut `None`", "`g`"),
        ("a = print(1)\na + 1", "`print` affiche", "`return`"),
        ("i = 0\ny(i)", "`y[i]`", "*"),
        ("m = 2\nm(x + 1)", "`m * (x + 1)`", "crochets"),
        ("sum = 0\nsum(x)", "a pris le nom", "*"),
        ("x.shape()", "retirez les parenthèses", "*"),
        ("x**2.mean()", "`(x ** 2).mean()`", "`2 * x`"),
        ("2eme = 1", "commencer par un chiffre", "`2 * x`"),
        ("def f(x): return m * x\nf(1)", "Donnez-lui une valeur", "autre cellule"),
        ("def f(x): return pente * x\nf(1)", "Donnez-lui une valeur", "autre cellule"),
        ("k", "Donnez-lui une valeur", "autre cellule"),
        ("npx", "le nom `npx`", "multiplier"),
        ("n = 3\nn.mean()", "`n` n’a pas de `.mean`", "liste"),
        ("print(erreur)", "Donnez-lui une valeur", "import"),
        ("if False: a = 1\nprint(a)", "la ligne 3 le définit", "plus bas"),
        ("def f(): a = 1\nprint(a)", "à l’intérieur de la fonction `f`", "plus bas"),
        ("def f(n): return 0 if n == 0 else f(n - 1)\nf(10**5)", "trop profond", "sans fin"),
        ("def f(n): return n * f(n - 1)\nf(3)", "sans fin", "trop profond"),
        ("y -= x.reshape(3, 1)", "Aplatissez la colonne", "ne vont pas"),
        ("y[:] = x.reshape(3, 1)", "Aplatissez la colonne", "ne vont pas"),
        ("np.dot(x.reshape(3, 1), y)", "Aplatissez la colonne", "ne vont pas"),
        ("x + y[:2]", "`(3,)` et `(2,)`", "colonne"),
        ("x * y = 3", "À gauche d’un `=`", "`==`"),
        ("if x: pass\nelse if y: pass", "`elif`", "deux-points"),
        ("if x: pass\nelse x > 1: pass", "ne comprend pas", "deux-points"),
        ('print("a)', "guillemet fermant", "apostrophe"),
        ("print([1, 2)", "`[` n’est pas refermé", "ne ferme rien"),
        ("sum(3)", "une suite de valeurs", "range"),
        ("np.zeros(2.0)", "nombre entier", "range"),
        ("range(0, 1, 0.1)", "np.arange", "suspension"),
        ("'a' - 'b'", "", "un nombre"),
        ("[1] + 'a'", "", "NumPy"),
        ("g = 1, 2\n0.1 * g", "`g` est une suite de 2 valeurs", "texte"),
        ("y - x.mean", "`x.mean(…)`", "suspension"),
        ("float('1,5')", "un point", "`int`"),
        ("float('abc')", "ne représente pas", "un point"),
        ("{'prix': 1}['pris']", "`prix`", "rang"),
        ("set().remove(1)", "", "clé"),
        ("open('maison.csv')", "`maisons.csv`", "clé"),
        ("raise ValueError('NoneType ellipsis')", "", "`"),
        ("import pickle\npickle.loads(b'')", "", "input"),
        ("import json\njson.loads('{')", "", "`"),
        ("eval('1 +')", "", "ligne"),
        ("n = '12'\nrange(n)", "`int(n)`", "input"),
        ("n = '1.5' or input()\nn % 2", "`input()` donne toujours un texte", "`int("),
        ("n = '12'\nnp.arange(n, n, n)", "`n` est le texte `'12'`", "input"),
        ("n = 'Léa'\nn + 1", "un texte et un nombre", "`int("),
        ("n = '12'\nlen(n, n)", "", "texte"),
        ("from math import *\nsin(x)", "`np.sin`", "liste"),
        ("float(x)", "", "math"),
        ("import math\nmath.log(0)", "pas définie", "NumPy"),
        ("n = 2\nx^n", "`**`", "texte"),
        ("x.append(1)", "`tableau = np.append(tableau, valeur)`", "Vouliez"),
        ("np.float", "simplement `float`", "Vouliez"),
        ("import matplotlib as plt\nplt.plot", "pyplot as plt", "Vouliez"),
        ("plt.plot(x)", "`import matplotlib.pyplot as plt`", "valeur"),
        ("randint(1, 6)", "`from random import randint`", "valeur"),
        ("from random import *\nrandom.randint", "`import random`", "n’a pas de"),
        ("time = []\ntime.sleep", "n’a pas de", "module"),
        ("ln(2)", "`np.log`", "`len`"),
        ("pi = 3\nPI", "`pi`", "np."),
        ("r = []\nr[0] = 1", "`.append(…)`", "n − 1"),
        ("np.polyfit(x, y[:2], 1)", "autant d’abscisses", "tracer"),
        ("np.array([[1, 2], [3]])", "même longueur", "abscisses"),
        ("np.loadtxt(['a;b'])", "`skiprows=1`", "un point"),
        ("float('1,5e-3\\n')", "replace", "skiprows"),
        ("b'\\xe9'.decode()", "cp1252", "nombre"),
        ("open('C:/TP/maisons.csv')", "sans dossier", "Mes fichiers"),
        ("np.loadtxt(r'D:\\TP\\a.txt')", "sans dossier", "Ce fichier"),
        ("open('C:\\Users')", "`r` devant", "ponctuation"),
        ("lambda = 5", "mot réservé", "ponctuation"),
        ("f = lambda a a", "ne comprend pas", "réservé"),
        ("For i in x: pass", "majuscule", "ponctuation"),
        ("if x => 1: pass", "`>=`", "`==`"),
        ("x++", "`i += 1`", "ponctuation"),
        ("x && y", "`and`", "ponctuation"),
    ],
)
def test_advice_names_the_true_cause_or_none(code, true, false):
    said = explanation(code)
    assert true in said
    assert false not in said
