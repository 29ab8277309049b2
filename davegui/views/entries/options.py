"""The list of a Setting's entries that a player chooses one from, such as the Species."""

from davegui.rules.setting.setting import E, Setting, counterpart, on_offer


def with_held(setting: Setting, kind: type[E], owned: E | None) -> list[E]:
    """Return the Setting's entries of one kind for a player to choose from, including the entry that they own.

    The `owned` entry replaces the Setting's copy of it, and is listed last if the Setting does not offer it.
    """
    entries = list(on_offer(setting, kind).values())
    if owned is None:
        return entries
    settings_copy = counterpart(setting, owned)
    entries = [owned if entry is settings_copy else entry for entry in entries]
    if owned not in entries:
        entries.append(owned)
    return entries
