"""Python's errors, explained in French. Text between backticks is shown as code.

An explanation states a cause only if Python's message, the syntax tree or the values show it.
"""

import ast
import builtins
import numbers
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from atelier.advice import modules, names, nothing, punctuation
from atelier.advice.evidence import CELL_FILENAME, Evidence, definition, own_nodes, quoted
from atelier.checking.loops import EndlessLoop

LIST_FOR_ARRAY = (
    "Une liste ne sait pas calculer sur tous ses éléments à la fois. Pour cela, faites-en un "
    "tableau NumPy avec `np.array(ma_liste)`."
)
DOTS = "Il reste des points de suspension `...` à remplacer par votre calcul."
NUMBER = r"(?:int|float|numpy\.(?:int|float)\d+)"
SHAPE = r"\((?:\d+, ?)+\d*\)"


def uncalled(name: str) -> str:
    return (
        f"`{name}` est une fonction, et non un nombre. Si vous voulez son résultat, il manque "
        f"des parenthèses : `{name}(…)`."
    )


def column_against_row(length: int) -> str:
    return (
        f"Une colonne, de forme `({length}, 1)`, et une simple suite, de forme `({length},)`, ne "
        f"s’associent pas un à un : NumPy en fait un tableau de {length} sur {length}. "
        "Aplatissez la colonne avec `.ravel()`."
    )


def _dots(evidence: Evidence) -> str:
    written = (n for n in ast.walk(evidence.tree) if isinstance(n, ast.Constant))
    return DOTS if any(node.value is ... for node in written) else ""


def _function_as_number(evidence: Evidence) -> str:
    functions = [node for node in evidence.operands() if callable(evidence.value(node))]
    if functions and not isinstance(evidence.node, ast.Call):
        return uncalled(ast.unparse(functions[0]))
    return "Ce calcul porte sur une fonction, et non sur un nombre. Pour l’appeler, il faut `(…)`."


def _number_as_sequence(evidence: Evidence) -> str:
    match evidence.statement:
        case ast.For(iter=count) if isinstance(evidence.value(count), int):
            return "Un nombre ne se parcourt pas. Pour faire n tours, écrivez `range(n)`."
    return "Il faut ici une suite de valeurs, et non un nombre seul."


def _sequence_as_number(evidence: Evidence) -> str:
    for node in evidence.operands():
        match evidence.value(node):
            case list():
                return LIST_FOR_ARRAY
            case tuple(parts):
                held = f"{len(parts)} valeur{'s' * (len(parts) > 1)}"
                return f"{quoted(node)} est une suite de {held}, et non un nombre."
            case str():
                return f"{quoted(node)} est un texte. Faites-en un nombre avec `float(…)`."
    return (
        "Ce calcul multiplie une paire, une liste ou un texte. Séparez la paire, comme dans "
        "`a, b = paire`. Faites de la liste un tableau NumPy avec `np.array(…)`, ou du texte un "
        "nombre avec `float(…)`."
    )


def _not_a_function(evidence: Evidence) -> str:
    if not isinstance(call := evidence.node, ast.Call) or evidence.in_library:
        return ""
    fact, value = f"{quoted(call.func)} n’est pas une fonction", evidence.value(call.func)
    match call:
        case ast.Call(ast.Name(name)) if name in vars(builtins) or definition(evidence.tree, name):
            return f"{fact} ici : une variable a pris le nom de la fonction. Renommez-la."
        case ast.Call(ast.Attribute(), []):
            return f"{fact} : retirez les parenthèses qui suivent."
        case ast.Call(callee, [argument]) if isinstance(value, list | tuple | dict | np.ndarray):
            if isinstance(value, dict) or isinstance(evidence.value(argument), numbers.Integral):
                element = quoted(ast.Subscript(callee, argument))
                return f"{fact}. Pour lire un élément, il faut des crochets : {element}."
        case ast.Call(callee, [argument]) if re.match(f"'{NUMBER}'", str(evidence.error)):
            product = quoted(ast.BinOp(callee, ast.Mult(), argument))
            return f"{fact}, mais un nombre. Pour multiplier, écrivez {product}."
    return f"{fact} : les parenthèses qui suivent demandent pourtant de l’appeler."


def _integer_needed(evidence: Evidence) -> str:
    fact = "Il faut ici un nombre entier, comme `10`, et non un nombre décimal, comme `10.0`."
    match evidence.node:
        case ast.Call(ast.Name("range"), [_, _, step]) if isinstance(evidence.value(step), float):
            return f"{fact} Pour avancer par fractions, prenez `np.arange`, ou une boucle `while`."
    return fact


def _values_as_ranks(evidence: Evidence) -> str:
    """`for i in x: y[i]`."""
    if not isinstance(node := evidence.node, ast.Subscript) or not isinstance(node.slice, ast.Name):
        return ""
    for loop in own_nodes(evidence.scope):
        match loop:
            case ast.For(ast.Name(name), ast.Name() as source) | ast.comprehension(
                ast.Name(name), ast.Name() as source
            ) if name == node.slice.id and isinstance(evidence.value(source), list | np.ndarray):
                return (
                    f"Dans cette boucle, `{name}` prend les valeurs de `{source.id}`, et non leurs "
                    f"rangs. Pour les rangs, écrivez `for {name} in range(len({source.id}))`."
                )
    return ""


def _shapes(evidence: Evidence) -> str:
    shapes = [ast.literal_eval(text) for text in re.findall(SHAPE, str(evidence.error))]
    if len(shapes) < 2:
        return "Ces deux tableaux n’ont pas des formes compatibles : comparez leurs `.shape`."
    for length, *rest in shapes:
        if rest == [1] and (length,) in shapes and "not aligned" in str(evidence.error):
            return (
                f"Ce produit mêle une colonne, de forme `({length}, 1)`, et une simple suite, de "
                f"forme `({length},)`. Aplatissez la colonne avec `.ravel()`."
            )
    n = shapes[0][0]
    arrays = (value for value in evidence.variables.values() if isinstance(value, np.ndarray))
    # Only a column can make an in-place operation on a sequence grow to a square.
    grown = shapes == [(n,), (n, n)] and all(array.shape != (n, n) for array in arrays)
    column = (n, 1) in shapes or (grown and "non-broadcastable" in str(evidence.error))
    if column and set(shapes) <= {(n, 1), (n,), (n, n)}:
        return column_against_row(n)
    return (
        f"Ces deux tableaux ont les formes `{shapes[0]}` et `{shapes[1]}`, qui ne vont pas "
        "ensemble dans ce calcul."
    )


def _recursion(evidence: Evidence) -> str:
    fact = f"Python refuse d’emboîter plus de {sys.getrecursionlimit()} appels de fonction"
    function = evidence.scope
    calls = [frame.f_code for frame in evidence.frames[-2:]]
    if not isinstance(function, ast.FunctionDef) or len(calls) < 2 or calls[0] is not calls[1]:
        return f"{fact}."
    choices = ast.If, ast.IfExp, ast.BoolOp, ast.For, ast.While, ast.comprehension, ast.Match
    if not any(isinstance(node, (*choices, ast.Try)) for node in ast.walk(function)):
        return f"`{function.name}` s’appelle elle-même sans fin : aucune condition ne l’arrête."
    return (
        f"{fact}, et `{function.name}` a atteint cette limite. Vérifiez que chaque appel se "
        "rapproche du cas d’arrêt. Si oui, le calcul est trop profond : écrivez-le avec une boucle."
    )


def _missing_key(evidence: Evidence) -> str:
    if not isinstance(node := evidence.node, ast.Subscript):
        return ""
    holder, key = evidence.value(node.value), evidence.error.args[0]
    keys = [other for other in holder if isinstance(other, str)] if type(holder) is dict else []
    hint = names.suggestion(key, keys) if isinstance(key, str) else ""
    return f"Cette clé n’existe pas dans {quoted(node.value)}.{hint}"


def _missing_file(_: Evidence) -> str:
    files = sorted(f"`{file.name}`" for file in Path().iterdir() if file.is_file())
    listed = f" Il voit : {', '.join(files[:12])}{'…' if files[12:] else '.'}" if files else ""
    return f"Ce fichier n’existe pas ici : le code ne parcourt pas votre appareil.{listed}"


def _missing_attribute(evidence: Evidence) -> str:
    error = evidence.error
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    fact = f"`.{error.name}` n’existe pas ici."
    if isinstance(node := evidence.node, ast.Attribute) and node.attr == error.name:
        fact = f"{quoted(node.value)} n’a pas de `.{error.name}`."
    return fact + names.suggestion(error.name, dir(error.obj))


# The first entry that has something to say, and whose pattern is in "ErrorName: message",
# applies. In a text, {0}, {1}… are the pattern's groups.
ADVICE: dict[str, str | Callable[[Evidence], str]] = {
    r"^(?:ModuleNotFound|Import)Error": modules.explain,
    r"^UnboundLocalError.*variable '(\w+)'": "Cette fonction lit `{0}` avant de lui donner une "
    "valeur. Donnez-lui une valeur de départ dans la fonction, ou passez-la en argument.",
    r"^(?:Type|Attribute|Value)Error.*(?:NoneType|et non None\b)": nothing.explain,
    r"'ellipsis'|ellipsis object|\bEllipsis\b": _dots,
    r"^TypeError.*(?:operand|supported).*(?:method|function)'": _function_as_number,
    rf"^TypeError: '{NUMBER}' object is not iterable": _number_as_sequence,
    rf"^TypeError.*(?:concatenate str \(not \"{NUMBER}\"|'str' and '{NUMBER}'|'{NUMBER}' and "
    r"'str')": "Ce calcul mêle un texte et un nombre. Convertissez le texte avec `float(…)`, ou "
    "le nombre avec `str(…)`.",
    rf"^TypeError: unsupported.*(?:'list' and '(?:list|{NUMBER})'|'{NUMBER}' and 'list')"
    rf"|concatenate list \(not \"{NUMBER}\"": LIST_FOR_ARRAY,
    r"^TypeError.*multiply sequence": _sequence_as_number,
    r"^AttributeError: 'list' .* '(?:mean|sum|std|var|min|max|shape|size|T)'": LIST_FOR_ARRAY,
    r"^TypeError: .* object is not callable": _not_a_function,
    r"^TypeError.*(?:positional argument|required argument|keyword argument)": "Cette fonction "
    "n’a pas reçu les arguments qu’elle attend. Comparez l’appel à sa définition.",
    r"^TypeError: '(?:numpy\.)?float\d*' object cannot be interpreted"
    r"|^TypeError: expected a sequence of integers.*\d\.\d": _integer_needed,
    r"^IndexError|^TypeError: \w+ indices must be": _values_as_ranks,
    r"^IndexError: only integers|^TypeError: \w+ indices must be": "Entre crochets, un rang "
    "doit être un nombre entier.",
    r"^IndexError.*(?:index out of range|out of bounds)": "Ce rang n’existe pas. Dans une suite "
    "de n valeurs, les rangs vont de 0 à n − 1.",
    rf"^IndexError: invalid index to scalar|'{NUMBER}' object is not subscriptable": "Ces "
    "crochets suivent un nombre seul, qui n’a pas d’éléments.",
    r"^ValueError.*(?:broadcast|not aligned|mismatch in its core)": _shapes,
    r"^ValueError: x and y must (?:have same first dimension|be the same size)": "Pour tracer, il "
    "faut autant d’abscisses que d’ordonnées. Comparez `len(x)` et `len(y)`.",
    r"(?s)^ValueError.*\^\nParse\w*Exception": "matplotlib ne sait pas lire une formule écrite "
    "entre deux `$`. Pour un simple dollar, écrivez `\\$`.",
    r"^ValueError: The truth value of an array": "Python doit décider ici si tout un tableau est "
    "vrai ou faux. Pour une condition, précisez avec `.all()` ou `.any()`. Pour `max` et `min` "
    "élément par élément, prenez `np.maximum` et `np.minimum`.",
    r"^(?:Type|Value)Error.*(?:values to unpack|cannot unpack)": "Il n’y a pas autant de valeurs "
    "que de noms pour les recevoir.",
    r"^ValueError: could not convert string.*'-?\d+,\d+'": "En Python, un nombre décimal prend "
    "un point, et non une virgule.",
    r"^ValueError: invalid literal for int.*'-?\d+[.,]\d+'": "`int` ne lit que des entiers. Pour "
    "un nombre décimal, prenez `float`, avec un point.",
    r"^ValueError: (?:could not convert string|invalid literal)": "Ce texte ne représente pas "
    "un nombre que Python sache lire.",
    r"^\w*MemoryError|^ValueError: (?:array is too big|Maximum allowed)": "Ce calcul demande "
    "plus de mémoire que les 512 Mo d’une cellule. Réduisez sa taille.",
    r"^OSError.*No space left": "Ce fichier dépasse les 128 Mo qu’une cellule peut écrire.",
    r"^RecursionError": _recursion,
    r"^ZeroDivisionError": "Ce calcul divise par zéro.",
    r"^OverflowError": "Un nombre est devenu trop grand pour ce calcul. Si c’est une descente, "
    "elle diverge : vérifiez ses signes et son taux.",
    r"^KeyError: .": _missing_key,
    r"^FileNotFoundError": _missing_file,
    r"^EOFError: EOF when reading": "`input()` ne peut pas lire de réponse ici. Une fonction "
    "que l’on vérifie reçoit ses valeurs par ses arguments.",
    r"^SystemExit": "Le programme s’est arrêté de lui-même, en signalant un échec.",
    r"^AttributeError": _missing_attribute,
}


def explain(evidence: Evidence, code: str, other_cells: Iterable[str]) -> str:
    """Empty when there is nothing to add to Python's message."""
    error = evidence.error
    if isinstance(error, SyntaxError):
        return punctuation.explain(error, code) if error.filename == CELL_FILENAME else ""
    if isinstance(error, EndlessLoop):
        return error.advice
    if isinstance(evidence.node, ast.Raise | ast.Assert):
        return ""  # The message is the student's own.
    if type(error) is NameError and error.name and not evidence.in_library:
        return names.unknown(error.name, evidence, other_cells)
    summary = f"{type(error).__name__}: {error}"[:1000]
    for pattern, advice in ADVICE.items():
        if found := re.search(pattern, summary):
            text = advice.format(*found.groups()) if isinstance(advice, str) else advice(evidence)
            if text:
                return text
    return ""
