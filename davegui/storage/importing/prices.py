"""Reading prices, which may be in several coins."""

import re
from collections.abc import Mapping
from fractions import Fraction

from davegui.rules.basics.values import MAX_NUMBER
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import cells

PLAIN = ""  # the coin of a price that names none

_BETWEEN_COINS = re.compile(r"(?<=[^\W\d_])(?<![\d.][eE])\.?(?:,? | and | ?\+ ?)(?=\d)")  # as in "1 gp, 5 sp"
_MONEY = {
    "cp",
    "sp",
    "ep",
    "gp",
    "pp",
    "c",
    "s",
    "g",
    "cr",
    "credit",
    "coin",
    "crown",
    "dollar",
    "shilling",
    "unit",
    *"$€£¥₡¢",
}
_SPELLINGS = {"gold": "gp", "silver": "sp", "copper": "cp", "platinum": "pp"}


def coin_key(word: str) -> str:
    """Return the form in which coins are compared, so that "Crowns" is "crown" and "gold pieces" is "gp"."""
    key = re.sub(r" (piece|coin)s?$", "", word.strip().rstrip(".").casefold())
    key = key.removesuffix("s") if len(key) > 2 else key
    return _SPELLINGS.get(key, key)


def amounts(text: str) -> list[tuple[Fraction | int, str]]:
    """Return each amount in a price with its coin, or raise `InvalidContent` if the text is not a price."""
    text = cells.without_each(text)
    try:
        parts = [cells.quantity(text)]
    except InvalidContent:
        if len(pieces := _BETWEEN_COINS.split(text, maxsplit=4)) == 1:
            raise
        parts = list(map(cells.quantity, pieces))
    return [(number, coin_key(unit)) for number, unit in parts]


def is_money(text: str) -> bool:
    """Return whether the text is a price in well-known coins. "5 gp" is, but "50 ft" and "6" are not."""
    try:
        return all(coin in _MONEY for _, coin in amounts(text))
    except InvalidContent:
        return False


def price(text: str, coins: Mapping[str, int]) -> int:
    """Return a price in the Setting's currency. A coin that is not in `coins` is worth 1."""
    total = sum(number * coins.get(coin, 1) for number, coin in amounts(text))
    return cells.within(text, total, 0, MAX_NUMBER)
