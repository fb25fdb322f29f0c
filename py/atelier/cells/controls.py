"""An experiment's controls, as the page builds them (site_js/cells/controls.js)."""

import math

from atelier.applets import state
from atelier.screen import Drawing
from descente.coulisses.typographie import composer
from descente.dessin.commandes import Commande

# A slider has at least about so many positions, unless whole numbers run out.
POSITIONS = 100


def described(name: str, control: Commande) -> Drawing:
    """`rule` says what a link may hold for it."""
    low, high = control.bornes
    whole = isinstance(control.depart, int)
    label = composer(control.nom or name.replace("_", " "))
    common: Drawing = {"name": name, "kind": control.genre, "label": label}
    if control.genre == "case":
        return common | {"rule": state.SWITCH}
    if options := list(control.options):
        one = state.among(*options)
        rule = one if control.genre == "choix" else state.several(one, len(options))
        return common | {"rule": rule, "options": options}
    common["rule"] = state.whole(int(low), int(high)) if whole else state.number(low, high)
    if control.log:
        return common | {"stops": _log_stops(low, high, control.depart)}
    step = 1 if whole else float(f"1e{math.floor(math.log10(high - low) - math.log10(POSITIONS))}")
    return common | {"step": step}


def _log_stops(low: float, high: float, start: float) -> list[float]:
    """Short numbers, evenly spread. Each differs from the next, so every arrow key counts."""
    first, last = math.log10(low), math.log10(high)
    per_decade = math.ceil(POSITIONS / max(last - first, 1e-9))
    digits = max(2, math.ceil(math.log10(per_decade)))
    ranks = range(math.ceil(first * per_decade), math.floor(last * per_decade) + 1)
    stops = (float(f"{10 ** (rank / per_decade):.{digits}g}") for rank in ranks)
    inside = {round(stop) if isinstance(start, int) else stop for stop in stops}
    return sorted({low, high, start} | {stop for stop in inside if low < stop < high})
