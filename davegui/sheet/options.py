"""The choices that shape a printout."""

from typing import Literal, NamedTuple

Paper = Literal["a4", "letter"]
Layout = Literal["full", "compact", "cards"]


class PrintOptions(NamedTuple):
    paper: Paper = "a4"
    layout: Layout = "full"
    ink_saver: bool = False
    notes: bool = True
    current: bool = False  # the trackers show the state of play; otherwise they are left for a pencil
    fillable: bool = False
