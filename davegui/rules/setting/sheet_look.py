"""The accent colour and the emblem that a Setting gives its printed sheets."""

from typing import Literal, get_args

from davegui.rules.basics.values import Value

Accent = Literal["gold", "crimson", "rust", "forest", "teal", "navy", "violet", "slate"]
ACCENT_WORDS: dict[Accent, str] = {accent: accent.title() for accent in get_args(Accent)}
Emblem = Literal["none", "dice", "sword", "rocket", "radiation", "skull", "star", "flame", "anchor", "crown"]
EMBLEM_WORDS: dict[Emblem, str] = {emblem: emblem.title() for emblem in get_args(Emblem)} | {"none": "No crest"}


class Look(Value, frozen=True):
    """The accent colour and the emblem of a Setting's sheets."""

    accent: Accent = "gold"
    emblem: Emblem = "none"


def emblem_icon(emblem: Emblem) -> str:
    """Return the name of the small icon that shows an emblem in the window."""
    return "dices" if emblem == "dice" else emblem
