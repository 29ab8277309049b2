"""What is wrong with a Setting."""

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
    """What would trip a player up: names that clash or lead nowhere."""
    problems = [] if setting.name.strip() else ["The Setting has no name."]
    if not offered(setting, "species"):
        problems.append("There is no Species for a player to be.")
    if setting.rules.trademark_items and not offered(setting, "qualities"):
        problems.append("Trademark Items are on, but there is no Quality to put on one.")
    hidden = {key(e.name) for shelf in HOLDABLE for e in getattr(setting, shelf) if e.directors_only}
    hidden -= {name for shelf in HOLDABLE for name in offered(setting, shelf)}
    for shelf, kind in SHELVES.items():
        seen: set[str] = set()
        ruled_out = struck(setting, shelf)
        for entry in getattr(setting, shelf):
            name, what = key(entry.name), f"{kind.__name__} {entry.title}"
            if name in seen:
                problems.append(f"{what} is listed twice.")
            seen.add(name)
            if name in ruled_out:
                continue
            if isinstance(entry, Boon) and entry.stat is None:
                problems.append(f"{what} belongs to no Stat.")
            if isinstance(entry, Edge) and not entry.drawback.strip():
                problems.append(f"{what} has no drawback.")
            if isinstance(entry, Edge) and gives_craft(entry, 2) and not in_play(setting, "crafts"):
                problems.append(f"{what} gives a Strangecraft, but this Setting has none. Add one, or strike it.")
            if isinstance(entry, Secret) and key(entry.craft) not in in_play(setting, "crafts"):
                problems.append(f"{what} belongs to no Strangecraft of this Setting.")
            if entry.confers(2) and not any(ability.condition.strip() for ability in entry.each(Ability, 2)):
                problems.append(f"{what} has effects for a condition, but no ability that gives one.")
            for effect in entry.effects:
                if isinstance(effect, Grants | Requires) and key(effect.name) in hidden and not entry.directors_only:
                    problems.append(f"{what} is for players, but names “{effect.name}”, which is the Director's only.")
                if isinstance(effect, Grants) and not granted(setting, effect.name):
                    problems.append(f"{what} gives “{effect.name}”, which is no Boon or Edge of this Setting.")
                if isinstance(effect, Requires) and not any(
                    key(effect.name) in in_play(setting, each) for each in HOLDABLE
                ):
                    problems.append(f"{what} needs “{effect.name}”, which this Setting does not offer.")
        problems += [f"“{name}” is struck, but is no {kind.__name__} here." for name in sorted(ruled_out - seen)]
    return problems
