"""What replacing a Table's member with a file would lose."""

from collections.abc import Callable

from davegui.rules.basics.stats import STATS
from davegui.rules.building import equipment
from davegui.rules.building.creation import held_entries
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits


def losses(old: Character, new: Character) -> list[str]:
    """What the Table's copy has, and a file that replaces it does not."""
    found = []
    for field in ("name", "player", "concept", "rank"):
        if getattr(old, field) not in ("", getattr(new, field)):
            found.append(f"The {field} “{getattr(old, field)}” becomes “{getattr(new, field)}”")
    figured: dict[str, Callable[[Character], int]] = {
        "XP earned": lambda c: traits(c).xp_earned,
        "XP left": lambda c: traits(c).xp_left,
        "Money": figures.money,
        "Energy": figures.energy,
        "Spark": figures.spark,
        "Wounds": lambda c: c.play.wounds,
        "Rations": equipment.rations,
        "Exhaustion": lambda c: c.play.exhaustion,
        "Contamination": lambda c: c.play.contamination,
        "Hours exposed": lambda c: c.play.hours_exposed,
        "Tests due": lambda c: len(condition.rolls_due(c)),
    }
    pairs = [(stat.title(), traits(old).stats[stat], traits(new).stats[stat]) for stat in STATS]
    pairs += [(label, figure(old), figure(new)) for label, figure in figured.items()]
    found += [f"{label}: {before:,} becomes {after:,}" for label, before, after in pairs if before != after]

    def things(c: Character) -> list[str]:
        entries = [*(entry for _, entry in held_entries(c)), *c.gear]
        names = [f"{type(entry).__name__} {entry.title}" for entry in entries]
        names += [f"The language {language}" for language in traits(c).languages]
        return names + [f"The award of {a.xp} XP ({a.note or a.date or 'no note'})" for a in c.awards]

    kept = set(things(new))
    found += [f"{thing} is lost" for thing in dict.fromkeys(things(old)) if thing not in kept]
    if old.notes not in new.notes:
        found.append("The notes are replaced")
    if old.portrait not in (b"", new.portrait):
        found.append("The portrait is replaced")
    return found
