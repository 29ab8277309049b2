"""How a Setting's sheets are dressed."""

from typing import Literal

from davegui.rules.basics.values import Value

Accent = Literal["gold", "crimson", "rust", "forest", "teal", "navy", "violet", "slate"]
Emblem = Literal["none", "dice", "sword", "rocket", "radiation", "skull", "star", "flame", "anchor", "crown"]


class Look(Value, frozen=True):
    accent: Accent = "gold"
    emblem: Emblem = "none"
