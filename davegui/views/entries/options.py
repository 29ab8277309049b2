"""A combo box of a Setting's entries."""

from davegui.rules.setting.setting import E, Setting, counterpart, on_offer
from davegui.views.widgets.combo import Combo


def offer_entries(combo: Combo[E], setting: Setting, kind: type[E], held: E | None) -> None:
    """The one that is held stands in the place of the Setting's copy, and is listed even if the Setting has none."""
    listed = counterpart(setting, held) if held else None
    entries = [held if held and entry is listed else entry for entry in on_offer(setting, kind).values()]
    if held and held not in entries:
        entries.append(held)
    combo.offer((entry, entry.name) for entry in entries)
    combo.show_value(held)
