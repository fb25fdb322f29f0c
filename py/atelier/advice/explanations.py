"""Python's errors, explained in French. Text between backticks is shown as code."""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterable

import descente
from atelier.cells.asking import bound_name

LIST_FOR_ARRAY = (
    "Ce calcul demande un tableau NumPy, et non une liste : une liste ne sait pas calculer sur "
    "tous ses éléments à la fois. Convertissez-la avec `np.array(ma_liste)`."
)
UNCALLED = "Il manque des parenthèses pour appeler une fonction : `x.mean()`, et non `x.mean`."
DOTS = "Il reste des points de suspension `...` à remplacer par votre calcul."
TOO_BIG = "Ce calcul demande plus de mémoire que le navigateur n’en offre. Réduisez sa taille."
# The first entry whose pattern is in "ErrorName: message" applies. {0}, {1}… are its groups.
ADVICE = {
    r"^IndentationError: expected an indented": "Après une ligne qui finit par `:`, le bloc "
    "doit être en retrait (indenté) : ajoutez quatre espaces au début de cette ligne.",
    r"^IndentationError: unexpected indent": "Cette ligne est en retrait (indentée) sans raison : "
    "alignez-la sur la précédente.",
    r"^(?:Indentation|Tab)Error": "Le retrait (l’indentation) de cette ligne ne correspond à "
    "aucun bloc. Les lignes d’un même bloc commencent par le même nombre d’espaces.",
    r"^SyntaxError: expected ':'": "Il manque le deux-points `:` à la fin de cette ligne.",
    r"^SyntaxError.*(?:meant|mean) [\"']==": "Un seul `=` donne une valeur à une variable. "
    "Pour comparer deux valeurs, écrivez `==`.",
    r"^SyntaxError: '(.)' was never closed": "Le signe `{0}` ouvert ici n’est jamais refermé.",
    r"^SyntaxError: (?:unmatched|closing parenthesis) '(.)'": "Le signe `{0}` ne ferme rien qui "
    "soit ouvert. Comptez vos parenthèses et vos crochets.",
    r"^SyntaxError: unterminated": "Ce texte n’a pas de guillemet fermant. S’il contient une "
    'apostrophe, entourez-le de guillemets doubles : `"l\'erreur"`.',
    r"^SyntaxError: Missing parentheses": "`print` demande des parenthèses : `print(x)`.",
    r"^SyntaxError: invalid decimal literal": "Un nombre touche un nom. Pour multiplier, "
    "écrivez `2 * x` et non `2x`.",
    r"^SyntaxError.*forgot a comma": "Il manque sans doute une virgule ou un opérateur entre "
    "deux valeurs.",
    r"^SyntaxError: 'return' outside": "Ce `return` n’est dans aucune fonction : mettez-le en "
    "retrait, sous son `def`.",
    r"^SyntaxError": "Python ne comprend pas cette ligne. Vérifiez sa ponctuation, et celle de "
    "la ligne précédente.",
    r"^ModuleNotFoundError.*'(matplotlib|seaborn|plotly|pylab)\b": "`{0}` n’existe pas ici. "
    "Pour un graphique, importez de `descente` les fonctions `tracer_points`, `tracer_droite`, "
    "`tracer_courbe` et `tracer_trajet`.",
    r"^ModuleNotFoundError.*'(pandas|polars)\b": "`{0}` n’existe pas ici. Utilisez les tableaux "
    "de NumPy, et `from descente import maisons` pour obtenir les données.",
    r"^ModuleNotFoundError: No module named '(.+?)'": "Le module `{0}` n’existe pas ici. Vous "
    "disposez de `descente`, de NumPy et de la bibliothèque standard.",
    r"^UnboundLocalError.*variable '(\w+)'": "Cette fonction lit `{0}` avant de lui donner une "
    "valeur. Donnez-lui une valeur de départ dans la fonction, ou passez-la en argument.",
    r"\b[Ee]llipsis\b": DOTS,
    r"^TypeError.*(?:operand|supported).*(?:method|function)'": UNCALLED,
    r"^TypeError: 'int' object is not iterable": "Un nombre ne se parcourt pas. Pour répéter un "
    "bloc n fois, écrivez `for i in range(n):`.",
    r"^TypeError: can only concatenate str|^TypeError.*(?:operand|supported).*'str'": "Ce calcul "
    "mêle un texte et un nombre. Convertissez le texte avec `float(…)`, ou le nombre "
    "avec `str(…)`.",
    r"^TypeError.*(?:operand.*'list'|concatenate list)": LIST_FOR_ARRAY,
    r"^TypeError.*multiply sequence": "Ce calcul multiplie une paire, une liste ou un texte. "
    "Séparez la paire, comme dans `dm, db = gradient(…)`. Faites de la liste un tableau NumPy "
    "avec `np.array(…)`, ou du texte un nombre avec `float(…)`.",
    r"^AttributeError: 'list' .* '(?:mean|sum|std|var|min|max|shape|size|T)'": LIST_FOR_ARRAY,
    r"^TypeError: '(?:int|float|numpy\.\w+)' object is not callable": "Python croit que vous "
    "appelez un nombre comme une fonction. Il manque peut-être un `*` avant la parenthèse, ou "
    "une variable porte le nom d’une fonction.",
    r"^TypeError.*(?:positional argument|required argument|keyword argument)": "Cette fonction "
    "n’a pas reçu les arguments qu’elle attend. Comparez l’appel à sa définition, que montre "
    "`help(nom_de_la_fonction)`.",
    r"^TypeError: 'float' object cannot be interpreted": "Il faut ici un nombre entier, comme "
    "`10`, et non un nombre décimal, comme `10.0`. Pour avancer par fractions, `range` ne "
    "convient pas : prenez `np.arange`, ou une boucle `while`.",
    r"broadcast.*shapes? (\(.*?\)).*?(\(.*?\))": "Ces deux tableaux n’ont pas la même forme, "
    "`{0}` et `{1}` : NumPy ne peut pas associer leurs éléments un à un.",
    r"^ValueError.*(?:not aligned|mismatch in its core)": "Ces deux tableaux n’ont pas des "
    "formes compatibles : comparez leurs `.shape`.",
    r"^ValueError: The truth value": "Cette condition porte sur tout un tableau, alors qu’il "
    "faut une seule réponse. Utilisez `.all()` ou `.any()`.",
    r"values to unpack|cannot unpack": "Il n’y a pas autant de valeurs à droite du `=` que de "
    "noms à gauche.",
    r"^ValueError: (?:could not convert string|invalid literal)": "Ce texte ne représente pas "
    "un nombre que Python sache lire. Un nombre décimal prend un point, et `int` n’en accepte pas.",
    r"MemoryError|array is too big|Maximum allowed": TOO_BIG,
    r"^RecursionError": "Une fonction s’appelle elle-même sans fin. Il lui faut un cas où "
    "elle s’arrête.",
    r"^ZeroDivisionError": "Ce calcul divise par zéro.",
    r"^OverflowError": "Un nombre est devenu trop grand pour l’ordinateur. Si c’est une "
    "descente, elle diverge : vérifiez ses signes et son taux.",
    r"^IndexError": "Ce rang n’existe pas. Dans une suite de n valeurs, les rangs vont "
    "de 0 à n − 1.",
    r"^KeyError": "Cette clé n’existe pas dans le dictionnaire. Vérifiez son orthographe.",
    r"^FileNotFoundError": "Ce fichier n’existe pas ici. Le code ne voit que les données de la "
    "leçon, comme `maisons.csv`, et pas les fichiers de votre appareil.",
    r"^EOFError": "Seul `input()` peut lire une réponse, et pas dans une fonction que l’on "
    "vérifie : celle-ci reçoit ses valeurs par ses arguments.",
    r"^SystemExit": "Le programme s’est arrêté de lui-même, en signalant un échec.",
}
IMPORTS = {"np": "import numpy as np", "numpy": "import numpy"} | {
    name: f"from descente import {name}" for name in descente.__all__
}
NUMPY_FUNCTIONS = {"array", "arange", "dot", "exp", "log", "mean", "sqrt", "square", "std"}
BOOLEANS = {"vrai": "True", "true": "True", "faux": "False", "false": "False"}


def explain(error: BaseException, code: str, other_cells: Iterable[str]) -> str:
    """Empty when there is nothing to add to Python's message."""
    summary = f"{type(error).__name__}: {getattr(error, 'msg', None) or error}"[:1000]
    if type(error) is NameError and error.name:
        return _unknown_name(error.name, code, other_cells)
    if re.search(r"NoneType|et non None\b", summary):
        return _nothing_returned(code)
    for pattern, advice in ADVICE.items():
        if found := re.search(pattern, summary):
            return advice.format(*found.groups())
    if found := re.search(r"cannot import name '(\w+)' from '([\w.]+)'", summary):
        names = dir(sys.modules.get(found[2]))
        return f"`{found[2]}` ne contient pas `{found[1]}`.{_suggestion(found[1], names)}"
    if isinstance(error, AttributeError) and error.name:
        return f"`.{error.name}` n’existe pas ici.{_suggestion(error.name, dir(error.obj))}"
    return ""


def _unknown_name(name: str, code: str, other_cells: Iterable[str]) -> str:
    unknown, defined = f"Python ne connaît pas le nom `{name}`", _defined(code)
    if name in defined:
        return f"{unknown} à cet endroit : il est défini plus bas, ou dans une fonction."
    if name in IMPORTS or name in sys.stdlib_module_names:
        line = IMPORTS.get(name, f"import {name}")
        remedy = f" S’il faut l’importer, ajoutez `{line}` au début de la cellule."
    elif products := [
        f"{name[:i]} * {name[i:]}" for i in range(len(name)) if {name[:i], name[i:]} <= defined
    ]:
        remedy = f" Pour multiplier, écrivez `{products[0]}`."
    elif name in NUMPY_FUNCTIONS:
        remedy = f" C’est une fonction de NumPy : écrivez `np.{name}`."
    elif name.lower() in BOOLEANS:
        remedy = f" Vouliez-vous écrire `{BOOLEANS[name.lower()]}` ?"
    else:
        remedy = _suggestion(name, [*defined, *vars(builtins)])
    if any(name in _defined(other) for other in other_cells):
        return (
            f"{unknown} : il n’est défini que dans une autre cellule. Chaque cellule repart de "
            f"zéro, alors recopiez ici sa définition.{remedy}"
        )
    return f"{unknown}.{remedy or ' Donnez-lui une valeur avant de l’utiliser.'}"


def _suggestion(name: str, known: Iterable[str]) -> str:
    public = {other.lower(): other for other in known if not other.startswith("_")}
    close = difflib.get_close_matches(name.lower(), public, n=1, cutoff=0.7)
    return f" Vouliez-vous écrire `{public[close[0]]}` ?" if close else ""


def _nothing_returned(code: str) -> str:
    silent = [
        f"`{node.name}`"
        for node in _nodes(code)
        if isinstance(node, ast.FunctionDef)
        and not any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))
    ]
    culprit = f"La fonction {silent[0]}" if len(silent) == 1 else "Une fonction"
    return (
        f"Une valeur vaut `None`, c’est-à-dire « rien ». {culprit} ne renvoie sans doute rien : "
        "il lui manque un `return`. Afficher avec `print` ne suffit pas."
    )


def _nodes(code: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return []


def _defined(code: str) -> set[str]:
    return {name for node in _nodes(code) if (name := bound_name(node))}
