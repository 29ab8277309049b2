"""Converts the creatures of a Setting's bestiary to characters, and characters to creatures."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.building.creation import choose_species, update_entries
from davegui.rules.building.equipment import set_money
from davegui.rules.building.setting_updates import update_from_setting
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.character.owned_gear import with_item_ids
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.editing import add_entry
from davegui.rules.setting.setting import E, Setting, allowed_entries, original_of


def creatures(setting: Setting) -> list[Creature]:
    """Return the Setting's creatures that are not struck."""
    return list(allowed_entries(setting, "creatures").values())


def _expand_name(setting: Setting, entry: E) -> E:
    """Return the Setting's full entry if `entry` holds only a name, or else `entry` itself."""
    original = original_of(setting, entry)
    name_only: Entry = type(entry)(entry.name, choice=entry.choice, id=entry.id)
    if isinstance(entry, Gear):
        name_only = replace(name_only, quantity=entry.quantity, equipped=entry.equipped)
    if original is None or entry != name_only:
        return entry
    if isinstance(entry, Gear):
        return replace(original, base=original.name, quantity=entry.quantity, equipped=entry.equipped)
    return replace(original, choice=entry.choice)


def as_character(creature: Creature, setting: Setting) -> Character:
    """Return the creature as an unhurt character of the Director's, with the Setting's current numbers and text.

    The character's Notes say how the creature fights.
    """
    character = Character(
        id=creature.identity,
        notes=creature.text,
        directors_notes=creature.directors_notes,
        directors=True,
        permission=True,
        finished=True,
        rules=setting.rules,
        name=creature.name,
        concept=creature.concept,
        rank=creature.rank,
        build=creature.build,
        art=creature.art,
        framing=creature.framing,
        portrait=creature.portrait,
    )
    character = update_entries(character, lambda entry: _expand_name(setting, entry))
    character = with_build(character, gear=tuple(_expand_name(setting, item) for item in character.build.gear))
    if not (character.build.species_boons or character.build.species_edges):
        character = choose_species(character, setting, character.build.species)
    character = with_item_ids(update_from_setting(character, setting))
    if creature.money is None and creature.build.money_change > 0:
        return character
    return set_money(character, creature.money or 0)


def updated_creature(creature: Creature, character: Character) -> Creature:
    """Return the same creature of the bestiary, with the build and the Notes of `character`."""
    return replace(
        creature,
        text=character.notes,
        directors_notes=character.directors_notes,
        name=character.name,
        concept=character.concept,
        rank=character.rank,
        build=character.build,
        art=character.art,
        framing=character.framing,
        portrait=character.portrait,
        money=max(0, figures.money(character)),
    )


def as_creature(character: Character) -> Creature:
    """Return the character as a new creature for the Director only, without its Wounds, conditions and the like."""
    return updated_creature(Creature(), replace(character, name=character.title))


def add_to_bestiary(setting: Setting, character: Character) -> Setting:
    """Add the character to the Setting's bestiary. If its name is taken, it gets a number and replaces nothing."""
    return add_entry(setting, "creatures", as_creature(character))
