"""Checks a Setting for mistakes."""

from davegui.rules.basics.effects import Ability, Grants, Requires
from davegui.rules.basics.entries import Boon, Edge, Secret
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
            if name in struck_names:
                continue
            if isinstance(entry, Boon) and entry.stat is None:
                problems.append(f"{label} has no Stat.")
            if isinstance(entry, Edge) and not entry.drawback.strip():
                problems.append(f"{label} has no drawback.")
            if isinstance(entry, Edge) and gives_craft(entry, 2) and not allowed_entries(setting, "crafts"):
                problems.append(f"{label} gives a Strangecraft, but this Setting has none. Add one, or strike it.")
            if isinstance(entry, Secret) and name_key(entry.craft) not in allowed_entries(setting, "crafts"):
                problems.append(f"{label} belongs to no Strangecraft of this Setting.")
            if entry.conferred_effects(2) and not any(
                ability.condition.strip() for ability in entry.effects_of(Ability, 2)
            ):
                problems.append(f"{label} has effects for a condition, but no ability that gives one.")
            for effect in entry.effects:
                if (
                    isinstance(effect, Grants | Requires)
                    and name_key(effect.name) in hidden
                    and not entry.directors_only
                ):
                    problems.append(f"{label} is for players, but names “{effect.name}”, which is the Director's only.")
                if isinstance(effect, Grants) and not granted_entry(setting, effect.name):
                    problems.append(f"{label} gives “{effect.name}”, which is not a Boon or an Edge of this Setting.")
                if (
                    isinstance(effect, Requires)
                    and not effect.hidden
                    and not any(
                        name_key(effect.name) in allowed_entries(setting, each) for each in REQUIRABLE_CATEGORIES
                    )
                ):
                    problems.append(f"{label} needs “{effect.name}”, which this Setting does not offer.")
        problems += [
            f"“{name}” is struck, but this Setting has no such {kind.__name__}." for name in sorted(struck_names - seen)
        ]
    return problems
