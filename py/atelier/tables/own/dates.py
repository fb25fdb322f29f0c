"""An axis of dates: its graduations, and dates to and from the page."""

import datetime

import numpy as np

from descente.tableaux.lecteur.calendrier import Calendrier
from descente.tableaux.lecteur.dates import jour_et_mois

MOST_TICKS = 5
SHORT_MONTHS = "janv. févr. mars avr. mai juin juill. août sept. oct. nov. déc."
# From the finest: NumPy's code for a unit, and the multiples of it that read well.
STEPS = {
    "s": (1, 2, 5, 15, 30),
    "m": (1, 2, 5, 15, 30),
    "h": (1, 2, 3, 6, 12),
    "D": (1, 2, 4, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000),
}
FIRST, LAST = np.datetime64("0001-01-02T00:00:00"), np.datetime64("9999-12-31T00:00:00")


def within_reach(calendar: Calendrier, elapsed: float) -> float:
    """The nearest time that has a date."""
    return float(np.clip(elapsed, *calendar.ecoule(np.array([FIRST, LAST]))))


def elapsed_at(calendar: Calendrier, iso: str) -> float:
    return within_reach(calendar, calendar.ecoule(np.array([iso], "datetime64[s]"))[0])


def has_hours(calendar: Calendrier) -> bool:
    return calendar.unite not in ("ans", "mois", "jours")


def iso(calendar: Calendrier, elapsed: float) -> str:
    """As a date field takes it."""
    return calendar.date(elapsed).isoformat()[: None if has_hours(calendar) else len("2024-03-01")]


def in_words(calendar: Calendrier, elapsed: float) -> str:
    moment = calendar.date(within_reach(calendar, elapsed))
    day = f"{jour_et_mois(moment.day, moment.month)} {moment.year}"
    if not has_hours(calendar) and not (elapsed == 0 and (moment.hour or moment.minute)):
        return day
    seconds = f" min {moment:%S} s" if moment.second else ""
    return f"{day} à {moment.hour} h {moment:%M}{seconds}"


def labels(calendar: Calendrier, domain: tuple[float, float]) -> list[tuple[float, str]]:
    """A few round dates, each with its place on the axis."""
    ends = np.array([calendar.date(end) for end in domain], "datetime64[s]")
    units = STEPS if has_hours(calendar) else "MY" if calendar.par_mois else "DMY"
    steps = ((unit, step) for unit in units for step in STEPS[unit])
    for unit, step in steps:
        first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64).tolist()
        if last - first <= MOST_TICKS * step:
            break
    zero = 1970 if unit == "Y" else 0
    round_ones = range(first - (first + zero) % step, last + 1, step)
    dates = np.array(round_ones).astype(f"datetime64[{unit}]").astype("datetime64[s]")
    ticks = zip(
        calendar.ecoule(dates).tolist(), (_label(d, unit) for d in dates.tolist()), strict=True
    )
    return [(place, label) for place, label in ticks if domain[0] <= place <= domain[1]]


def _label(moment: datetime.datetime, unit: str) -> str:
    month = SHORT_MONTHS.split()[moment.month - 1]
    day = f"{'1er' if moment.day == 1 else moment.day} {month}"
    clock = f"{moment.hour} h {moment:%M}" if moment.hour or moment.minute else day
    by_unit = {"Y": f"{moment.year}", "M": f"{month} {moment.year}", "D": day, "s": f"{moment:%X}"}
    return by_unit.get(unit, clock)
