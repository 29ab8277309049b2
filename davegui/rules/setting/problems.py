"""Checks a Setting for mistakes."""

from davegui.rules.basics.effects import Ability, Grants, Requires
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.values import key
from davegui.rules.character.traits import gives_craft
from davegui.rules.setting.setting import (
    HOLDABLE,
    SHELVES,
    Setting,
    granted,
    in_play,
    offered,
    struck,
)


def setting_problems(setting: Setting) -> list[str]:
    """Return a message for each mistake that would confuse a player, such as a duplicate or unknown name."""
    problems = [] if setting.name.strip() else ["The Setting has no name."]
    if not offered(setting, "species"):
        problems.append("There is no Species for a player to be.")
    if setting.rules.trademark_items and not offered(setting, "qualities"):
        problems.append("Trademark Items are on, but there is no Quality to put on one.")
    hidden = {key(entry.name) for category in HOLDABLE for entry in getattr(setting, category) if entry.directors_only}
    hidden -= {name for category in HOLDABLE for name in offered(setting, category)}
    for category, kind in SHELVES.items():
        seen: set[str] = set()
        struck_names = struck(setting, category)
        for entry in getattr(setting, category):
            name, label = key(entry.name), f"{kind.__name__} {entry.title}"
            if name in seen:
                problems.append(f"{label} is listed twice.")
            seen.add(name)
            if name in struck_names:
                continue
            if isinstance(entry, Boon) and entry.stat is None:
                problems.append(f"{label} belongs to no Stat.")
            if isinstance(entry, Edge) and not entry.drawback.strip():
                problems.append(f"{label} has no drawback.")
            if isinstance(entry, Edge) and gives_craft(entry, 2) and not in_play(setting, "crafts"):
                problems.append(f"{label} gives a Strangecraft, but this Setting has none. Add one, or strike it.")
            if isinstance(entry, Secret) and key(entry.craft) not in in_play(setting, "crafts"):
                problems.append(f"{label} belongs to no Strangecraft of this Setting.")
            if entry.confers(2) and not any(ability.condition.strip() for ability in entry.each(Ability, 2)):
                problems.append(f"{label} has effects for a condition, but no ability that gives one.")
            for effect in entry.effects:
                if isinstance(effect, Grants | Requires) and key(effect.name) in hidden and not entry.directors_only:
                    problems.append(f"{label} is for players, but names “{effect.name}”, which is the Director's only.")
                if isinstance(effect, Grants) and not granted(setting, effect.name):
                    problems.append(f"{label} gives “{effect.name}”, which is no Boon or Edge of this Setting.")
                if isinstance(effect, Requires) and not any(
                    key(effect.name) in in_play(setting, each) for each in HOLDABLE
                ):
                    problems.append(f"{label} needs “{effect.name}”, which this Setting does not offer.")
        problems += [f"“{name}” is struck, but is no {kind.__name__} here." for name in sorted(struck_names - seen)]
    return problems
