"""How a Setting's sheets are dressed."""

from typing import Literal, get_args

from davegui.rules.basics.stats import Stat
from davegui.rules.basics.values import Value

Accent = Literal["gold", "crimson", "rust", "forest", "teal", "navy", "violet", "slate"]
ACCENT_WORDS: dict[Accent, str] = {accent: accent.title() for accent in get_args(Accent)}
Emblem = Literal["none", "dice", "sword", "rocket", "radiation", "skull", "star", "flame", "anchor", "crown"]
EMBLEM_WORDS: dict[Emblem, str] = {emblem: emblem.title() for emblem in get_args(Emblem)} | {"none": "No emblem"}


class Look(Value, frozen=True):
    accent: Accent = "gold"
    emblem: Emblem = "none"


def emblem_icon(emblem: Emblem | Stat) -> str:
    """Its name among the icons."""
    return "dices" if emblem == "dice" else emblem
