"""A Setting's creatures as characters, and characters as creatures."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.building.creation import choose_species, rewrite
from davegui.rules.building.updates import take_setting
from davegui.rules.character.character import Character
from davegui.rules.setting.creature import AS_ON_A_CHARACTER, Creature
from davegui.rules.setting.editing import add_entry
from davegui.rules.setting.setting import E, Setting, counterpart, in_play


def creatures(setting: Setting) -> list[Creature]:
    """Those that are not struck."""
    return list(in_play(setting, "creatures").values())


def _filled_in(setting: Setting, entry: E) -> E:
    """The Setting's entry in place of a bare name."""
    listed = counterpart(setting, entry)
    bare: Entry = type(entry)(entry.name, choice=entry.choice, id=entry.id)
    if isinstance(entry, Gear):
        bare = replace(bare, quantity=entry.quantity, equipped=entry.equipped)
    if listed is None or entry != bare:
        return entry
    if isinstance(entry, Gear):
        return replace(listed, base=listed.name, quantity=entry.quantity, equipped=entry.equipped)
    return replace(listed, choice=entry.choice)


def as_character(creature: Creature, setting: Setting) -> Character:
    """Unhurt and the Director's, with the Setting's numbers and today's text. Its Notes say how it fights."""
    character = Character(
        id=creature.identity,
        notes=creature.text,
        directors=True,
        permission=True,
        finished=True,
        rules=setting.rules,
        **{name: getattr(creature, name) for name in AS_ON_A_CHARACTER},
    )
    character = rewrite(character, lambda entry: _filled_in(setting, entry))
    character = replace(character, gear=tuple(_filled_in(setting, item) for item in character.gear))
    if not (character.species_boons or character.species_edges):
        character = choose_species(character, setting, character.species)
    return take_setting(character, setting)


def revised(creature: Creature, character: Character) -> Creature:
    """The same one of the bestiary, built as `character` is."""
    return replace(creature, text=character.notes, **{name: getattr(character, name) for name in AS_ON_A_CHARACTER})


def as_creature(character: Character) -> Creature:
    """A new one for the bestiary, which is the Director's only. Wounds, conditions and the like stay behind."""
    return revised(Creature(), replace(character, name=character.title))


def save_to(setting: Setting, character: Character) -> Setting:
    """It never replaces another: a name that is taken gets a number."""
    return add_entry(setting, "creatures", as_creature(character))
