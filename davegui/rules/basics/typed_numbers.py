"""Reading a number as people type it: as a new value, an adjustment or a sum."""

import re

from davegui.rules.basics.values import Between, Refused

_TERM = re.compile(r"\s*([+-]?)\s*(\d{1,3}(?:[,\s]\d{3}){1,20}(?!\d)|\d{1,60})\s*")


def read_number(text: str, current: int, limits: Between, thousands: str = ",") -> int:
    """Return the number that `text` means for a field that holds `current`. The result may be outside the limits.

    `12` sets the number, `+12` and `-12` adjust it, and `1000-50` is 950. Where the number can be negative,
    `-5` sets it. `thousands` is the separator that the field itself shows.
    """
    plain = text.replace(thousands, ",").replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    terms = list(_TERM.finditer(plain))
    signs = [term[1] for term in terms]
    if not terms or "".join(term[0] for term in terms) != plain or not all(signs[1:]):
        raise Refused(f"“{text[:40]}” is not a whole number. Type one such as 12, +12, -12 or 1000-50.")
    total = sum(int(term[1] + re.sub(r"\D", "", term[2])) for term in terms)
    adjusts = signs[0] == "+" or (signs[0] == "-" and limits.low >= 0)
    return current + total if adjusts else total
