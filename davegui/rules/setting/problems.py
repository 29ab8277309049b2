"""Checks a Setting for mistakes."""

from collections.abc import Iterator

from davegui.rules.basics.effects import Ability, Grants, Requires
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.values import name_key
from davegui.rules.character.traits import gives_craft
from davegui.rules.setting.setting import (
    CATEGORIES,
    REQUIRABLE_CATEGORIES,
    Setting,
    allowed_entries,
    granted_entry,
    offered_entries,
    struck_keys,
)


def setting_problems(setting: Setting) -> list[str]:
    """Return a message for each mistake that would confuse a player, such as a duplicate or unknown name."""
    problems = [] if setting.name.strip() else ["The Setting has no name."]
    if not offered_entries(setting, "species"):
        problems.append("There is no Species for players to choose.")
    if setting.rules.trademark_items and not offered_entries(setting, "qualities"):
        problems.append("Trademark Items are on, but the Setting has no Qualities.")
    hidden = {
        name_key(entry.name)
        for category in REQUIRABLE_CATEGORIES
        for entry in getattr(setting, category)
        if entry.directors_only
    }
    hidden -= {name for category in REQUIRABLE_CATEGORIES for name in offered_entries(setting, category)}
    for category, kind in CATEGORIES.items():
        seen: set[str] = set()
        struck_names = struck_keys(setting, category)
        for entry in getattr(setting, category):
            name, label = name_key(entry.name), f"{kind.__name__} {entry.title}"
            if name in seen:
                problems.append(f"{label} is listed twice.")
            seen.add(name)
            if name not in struck_names:
                problems += [f"{label} {problem}." for problem in _entry_problems(setting, entry, hidden)]
        problems += [
            f"“{name}” is struck, but this Setting has no such {kind.__name__}." for name in sorted(struck_names - seen)
        ]
    return problems


def _entry_problems(setting: Setting, entry: Entry, hidden: set[str]) -> Iterator[str]:
    """Yield each mistake in one entry, as the words that follow its name. `hidden` holds the hidden name keys."""
    crafts = allowed_entries(setting, "crafts")
    if isinstance(entry, Boon) and entry.stat is None:
        yield "has no Stat"
    if isinstance(entry, Edge) and not entry.drawback.strip():
        yield "has no drawback"
    if isinstance(entry, Edge) and gives_craft(entry, 2) and not crafts:
        yield "gives a Strangecraft, but this Setting has none. Add one, or strike it"
    if isinstance(entry, Secret) and name_key(entry.craft) not in crafts:
        yield "belongs to no Strangecraft of this Setting"
    if entry.conferred_effects(2) and not any(ability.condition.strip() for ability in entry.effects_of(Ability, 2)):
        yield "has effects for a condition, but no ability that gives one"
    for effect in entry.effects:
        if isinstance(effect, Grants | Requires) and name_key(effect.name) in hidden and not entry.directors_only:
            yield f"is for players, but names “{effect.name}”, which is the Director's only"
        if isinstance(effect, Grants) and not granted_entry(setting, effect.name):
            yield f"gives “{effect.name}”, which is not a Boon or an Edge of this Setting"
        if isinstance(effect, Requires) and not effect.hidden and not _can_be_required(setting, effect.name):
            yield f"needs “{effect.name}”, which this Setting does not offer"


def _can_be_required(setting: Setting, name: str) -> bool:
    return any(name_key(name) in allowed_entries(setting, category) for category in REQUIRABLE_CATEGORIES)
