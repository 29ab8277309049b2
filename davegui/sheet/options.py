"""The choices that shape a printout."""

from typing import Literal, NamedTuple

Paper = Literal["a4", "letter"]
Layout = Literal["full", "compact", "cards", "sleeves"]


class PrintOptions(NamedTuple):
    """The user's choices for a printout, such as its paper and layout."""

    paper: Paper = "a4"
    layout: Layout = "full"
    ink_saver: bool = False
    notes: bool = True
    current: bool = False  # whether the trackers show the state of play, or are left empty
    fillable: bool = False

    @property
    def is_cards(self) -> bool:
        """Whether the layout is either size of cards."""
        return self.layout in ("cards", "sleeves")
