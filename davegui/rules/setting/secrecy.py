"""What is the Director's only: the players' copy of a Setting without it, and the Director's pickers with it."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.entries import Concept, Entry, Gear, Secret
from davegui.rules.basics.memory import remembered
from davegui.rules.basics.values import key, put_at
from davegui.rules.character.character import Character, Spares
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.editing import delete_entries
from davegui.rules.setting.setting import SHELVES, Setting, Struck, counterpart, hidden_crafts, inherit, own_part


def is_hidden(setting: Setting, entry: Entry) -> bool:
    """Of an entry or a copy of one. A hidden Strangecraft hides its Secrets."""
    if isinstance(entry, Secret) and key(entry.craft) in hidden_crafts(setting):
        return True
    return entry.directors_only or (counterpart(setting, entry) or entry).directors_only


def _creature_in_public(setting: Setting, creature: Creature) -> Creature:
    def shown(entries: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(entry for entry in entries if not is_hidden(setting, entry))

    def one(entry: Any) -> Any:
        return None if entry and is_hidden(setting, entry) else entry

    def item(held: Gear) -> Gear:
        return replace(held, qualities=shown(held.qualities))

    lists = ("species_boons", "species_edges", "boons", "edges", "secrets")
    return replace(
        creature,
        species=one(creature.species),
        craft=one(creature.craft),
        gear=tuple(map(item, shown(creature.gear))),
        awards=tuple(replace(award, note="") for award in creature.awards),
        purchases=tuple(replace(p, note="") for p in creature.purchases if one(p.entry) is p.entry),
        wishes=(),
        spares=Spares(),
        **{name: shown(getattr(creature, name)) for name in lists},
    )


def _concept_in_public(setting: Setting, concept: Concept) -> Concept:
    for shelf in ("boons", "edges", "gear"):
        names = tuple(name for name in getattr(concept, shelf) if not is_hidden(setting, SHELVES[shelf](name)))
        concept = put_at(concept, (shelf,), names)
    return concept


def without_hidden(setting: Setting) -> Setting:
    """With no trace of them: not among the struck names, nor in a concept, nor in the hands of a creature."""
    public = replace(
        setting,
        concepts=tuple(_concept_in_public(setting, concept) for concept in setting.concepts),
        creatures=tuple(_creature_in_public(setting, creature) for creature in setting.creatures),
    )
    for shelf in SHELVES:
        places = [place for place, entry in enumerate(getattr(setting, shelf)) if is_hidden(setting, entry)]
        public = delete_entries(public, shelf, places)
    return public


def hidden_count(setting: Setting, default: Setting) -> int:
    """Of those that the Setting's own file holds."""
    own = own_part(setting, default)
    return sum(is_hidden(setting, entry) for shelf in SHELVES for entry in getattr(own, shelf))


def hidden_lost(old: Setting, new: Setting, default: Setting) -> int:
    """How many fewer there would be, with the new one in place of the old."""
    return max(0, hidden_count(old, default) - hidden_count(new, default))


def players_copy(setting: Setting, default: Setting) -> Setting:
    """As it reads on a player's computer, where the default Setting's own creatures are already."""
    public = without_hidden(setting)
    if not setting.builds_on_default:
        return public
    struck: dict[str, tuple[str, ...]] = {}
    own = own_part(public, default)
    for shelf in SHELVES:
        untouched = {e.name for e in set(getattr(default, shelf)) & set(getattr(setting, shelf)) if e.directors_only}
        untouched -= set(getattr(setting.struck, shelf))
        struck[shelf] = tuple(name for name in getattr(own.struck, shelf) if name not in untouched)
    return inherit(replace(own, struck=Struck(**struck)), default)


@remembered(4)
def unveiled(setting: Setting) -> Setting:
    """For building somebody of the Director's, to whom everything is on offer."""
    lists: dict[str, Any] = {
        shelf: tuple(replace(e, directors_only=False) if e.directors_only else e for e in getattr(setting, shelf))
        for shelf in SHELVES
    }
    return replace(setting, **lists)


def open_to(character: Character, setting: Setting) -> Setting:
    """As that character's pickers have it. Away from a Table, only a Star says whose it is."""
    return unveiled(setting) if character.directors or (character.seat and not character.is_player) else setting
