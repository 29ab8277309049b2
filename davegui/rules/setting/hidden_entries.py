"""Handles the entries that are for the Director only.

They are removed from the players' copy of a Setting, and offered in the pickers of the Director's own characters.
"""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Requires
from davegui.rules.basics.entries import CONCEPT_LISTS, Concept, Entry, Gear
from davegui.rules.basics.values import name_key, put_at
from davegui.rules.character.build import Purchase, Spares, with_build
from davegui.rules.character.character import Character
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.editing import delete_entries
from davegui.rules.setting.hidden_names import PLACEHOLDER, without_directors_notes
from davegui.rules.setting.setting import (
    CATEGORIES,
    Category,
    Setting,
    Struck,
    merge_with_default,
    original_of,
    own_part,
)


def is_hidden(setting: Setting, entry: Entry) -> bool:
    """Return whether an entry, or a copy of one, is for the Director only."""
    return setting.hides(entry) or setting.hides(original_of(setting, entry) or entry)


def _without_hidden_purchases(setting: Setting, creature: Creature) -> Creature:
    """Return the creature without its purchases of hidden entries, and without the Boons that those replaced."""
    kept: list[Purchase] = []
    replaced: set[str] = set()
    for purchase in reversed(creature.build.purchases):
        is_replaced = purchase.boon and name_key(purchase.boon.name) in replaced
        if not (is_replaced or (purchase.entry and is_hidden(setting, purchase.entry))):
            kept.insert(0, purchase)
        elif purchase.replaces:
            replaced.add(name_key(purchase.replaces))
    boons = tuple(boon for boon in creature.build.boons if name_key(boon.name) not in replaced)
    return with_build(creature, boons=boons, purchases=tuple(kept))


def _public_creature(setting: Setting, creature: Creature) -> Creature:
    """Return the creature without its hidden entries, its wishes, its spares and the notes in its XP ledger."""

    def public_entries(entries: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(setting.hidden_names.for_players(entry) for entry in entries if not is_hidden(setting, entry))

    def unless_hidden(entry: Any) -> Any:
        return None if entry is None or is_hidden(setting, entry) else setting.hidden_names.for_players(entry)

    def is_public_gear(item: Gear) -> bool:
        # Teeth and hides are marked as the Director's only so that they are never loot. They are no secret.
        return (item.is_part_of_body and original_of(setting, item) is None) or not is_hidden(setting, item)

    def public_gear(item: Gear) -> Gear:
        return replace(setting.hidden_names.for_players(item), qualities=public_entries(item.qualities))

    creature = _without_hidden_purchases(setting, creature)
    boons = (*creature.build.boons, *(purchase.boon for purchase in creature.build.purchases))
    public_names = {name_key(boon.name): public.name for boon in boons if boon and (public := unless_hidden(boon))}
    lists = ("species_boons", "species_edges", "boons", "edges", "secrets")
    return with_build(
        replace(creature, build=setting.hidden_names.without_mentions(creature.build)),
        **{name: public_entries(getattr(creature.build, name)) for name in lists},
        species=unless_hidden(creature.build.species),
        craft=unless_hidden(creature.build.craft),
        gear=tuple(map(public_gear, filter(is_public_gear, creature.build.gear))),
        awards=tuple(replace(award, note="") for award in creature.build.awards),
        purchases=tuple(
            replace(
                purchase,
                note="",
                replaces=public_names.get(name_key(purchase.replaces), ""),
                boon=unless_hidden(purchase.boon),
                edge=unless_hidden(purchase.edge),
                secret=unless_hidden(purchase.secret),
            )
            for purchase in creature.build.purchases
        ),
        wishes=(),
        payments=(),
        spares=Spares(),
    )


def _public_concept(setting: Setting, concept: Concept) -> Concept:
    """Return the concept without the names of hidden entries."""

    def is_public(category: Category, name: str) -> bool:
        named = CATEGORIES[category](name)
        return not is_hidden(setting, original_of(setting, named) or named)

    for category in CONCEPT_LISTS:
        concept = put_at(
            concept, (category,), tuple(name for name in getattr(concept, category) if is_public(category, name))
        )
    return concept if is_public("species", concept.species) else replace(concept, species="")


def without_hidden(setting: Setting) -> Setting:
    """Return the Setting with no Director's notes and no trace of its hidden entries.

    Everything that players get of a Setting is made from this.
    """
    public = replace(
        setting,
        concepts=tuple(_public_concept(setting, concept) for concept in setting.concepts),
        creatures=tuple(_public_creature(setting, creature) for creature in setting.creatures),
    )
    for category in CATEGORIES:
        indexes = [index for index, entry in enumerate(getattr(setting, category)) if is_hidden(setting, entry)]
        public = delete_entries(public, category, indexes)
        public = put_at(public, (category,), tuple(map(setting.hidden_names.for_players, getattr(public, category))))
    cleaned: Setting = without_directors_notes(setting.hidden_names.without_mentions(public))
    return cleaned


def changed_for_players(setting: Setting) -> list[str]:
    """Return a line for each public part of the Setting that players get without its reference to a hidden entry."""
    public, lines = without_hidden(setting), []
    for category in CATEGORIES:
        whole = {entry.identity: entry for entry in getattr(setting, category)}
        for entry in getattr(public, category):
            if (
                not isinstance(entry, Creature)
                and replace(whole.get(entry.identity, entry), directors_notes="") != entry
            ):
                is_locked = any(effect.hidden for effect in entry.effects_of(Requires))
                outcome = "stays locked, but does not say what it needs" if is_locked else "leaves out a hidden entry"
                lines.append(f"{type(entry).__name__} {entry.title} {outcome}.")
    if (public.text, public.house_rules) != (setting.text, setting.house_rules):
        lines.append(f"The description or the house rules have {PLACEHOLDER} in place of a hidden name.")
    return lines


def hidden_count(setting: Setting, default: Setting) -> int:
    """Return how many of the Setting's own entries are hidden or have Director's notes."""
    own = own_part(setting, default)
    entries = (entry for category in CATEGORIES for entry in getattr(own, category))
    return sum(is_hidden(setting, entry) or bool(entry.directors_notes) for entry in entries)


def hidden_lost(old: Setting, new: Setting, default: Setting) -> int:
    """Return how many fewer hidden entries there would be if `new` replaced `old`."""
    return max(0, hidden_count(old, default) - hidden_count(new, default))


def players_copy(setting: Setting, default: Setting) -> Setting:
    """Return the Setting as it is on a player's computer, which already has the default Setting's creatures."""
    public = without_hidden(setting)
    if not setting.builds_on_default:
        return public
    struck: dict[str, tuple[str, ...]] = {}
    own = own_part(public, default)
    for category in CATEGORIES:
        untouched = {
            entry.name
            for entry in set(getattr(default, category)) & set(getattr(setting, category))
            if entry.directors_only
        }
        untouched -= set(getattr(setting.struck, category))
        struck[category] = tuple(name for name in getattr(own.struck, category) if name not in untouched)
    return merge_with_default(replace(own, struck=Struck(**struck)), default)


@lru_cache(maxsize=4)
def with_hidden_revealed(setting: Setting) -> Setting:
    """Return the Setting with every entry on offer, for building one of the Director's characters."""

    def revealed(entry: Entry) -> Entry:
        return replace(entry, directors_only=False) if entry.directors_only else entry

    lists: dict[str, Any] = {category: tuple(map(revealed, getattr(setting, category))) for category in CATEGORIES}
    return replace(setting, **lists)


def as_offered_to(character: Character, setting: Setting) -> Setting:
    """Return the Setting as this character's pickers show it: hidden entries are offered only to the Director's.

    At a Table, every member who is not a Player Character is the Director's. Elsewhere only `directors` tells.
    """
    is_directors = character.directors or (character.seat and not character.is_player)
    return with_hidden_revealed(setting) if is_directors else setting
