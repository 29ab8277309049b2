"""A Setting's entries to choose one from."""

from davegui.rules.setting.setting import E, Setting, counterpart, on_offer


def with_held(setting: Setting, kind: type[E], held: E | None) -> list[E]:
    """The one that is held stands in the place of the Setting's copy, and is listed even if the Setting has none."""
    listed = counterpart(setting, held) if held else None
    entries = [held if held and entry is listed else entry for entry in on_offer(setting, kind).values()]
    return [*entries, held] if held and held not in entries else entries
