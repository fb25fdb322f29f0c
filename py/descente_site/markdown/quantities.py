"""The answer to a numeric question, as its author writes it: `3,5 ± 0,1 m` or `1 200 $ ± 5 %`."""

import re
from typing import NamedTuple

from descente.coulisses.typographie import EXPOSANTS, lire_nombre
from descente_site.toolchain import BuildError

NUMBER = r"[-+]?\d+(?:\s\d{3})*(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
QUANTITY = re.compile(
    rf"(?P<value>{NUMBER})\s*(?P<unit>(?!\s*[.,]?\d)[^±]*?)"
    rf"(?:\s*±\s*(?P<margin>{NUMBER})\s*(?P<after>(?!\s*[.,]?\d)[^±]*))?"
)
DIGITS = {raised: plain for plain, raised in EXPOSANTS.items()}
POWER_OF_TEN = re.compile(rf"\s*×\s*10([{''.join(map(chr, DIGITS))}]+)")
# So that an answer at the very end of the margin is not lost to binary arithmetic.
ROUNDING = 1e-12


class Quantity(NamedTuple):
    value: float
    tolerance: float
    unit: str


def parse(text: str) -> Quantity:
    """A margin in % is a share of the value, unless the value is itself written in %."""
    plain = re.sub(r"\+/?-", "±", text.strip().replace("−", "-"))
    plain = POWER_OF_TEN.sub(lambda power: f"e{power[1].translate(DIGITS)}", plain)
    found = QUANTITY.fullmatch(plain)
    margin = lire_nombre(found["margin"]) if found and found["margin"] else 0.0
    if not found or re.search(r"^[/*^×]\s*\d", found["unit"]) or margin < 0:
        raise BuildError(
            f"La réponse « {text} » doit être un nombre décimal, suivi au besoin de son unité et "
            "de sa marge, comme 3,5 m ± 0,1 ou 1 200 $ ± 5 %."
        )
    value, after = lire_nombre(found["value"]), found["after"] or ""
    if after.startswith("%") and found["unit"] != "%":
        margin, after = abs(value) * margin / 100, after[1:].strip()
    return Quantity(value, margin + ROUNDING * (abs(value) + margin), found["unit"] or after)
