"""A character's companions: Co-Stars, animals and mounts. Each companion is a complete character."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.values import append_at, unused_name
from davegui.rules.building import bestiary, creation, equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character, PlayState
from davegui.rules.character.exchange_history import ExchangeHistory
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting, offered_of_type


def fields_from_owner(character: Character) -> dict[str, Any]:
    """Return the fields that a new companion copies from its owner: player, Setting, rule numbers and game clock."""
    campaign = {name: getattr(character, name) for name in ("player", "setting", "setting_id", "own_rules", "rules")}
    return campaign | {"play": PlayState(hours=character.play.hours)}


def with_new_ids(character: Character, new_id: str) -> Character:
    """Return a copy of the character that is somebody else: it has `new_id`, and its companions get new ids too."""
    companions = tuple(with_new_ids(each, id_from_name(f"{new_id} {each.identity}")) for each in character.companions)
    return replace(character, id=new_id, companions=companions, exchange=ExchangeHistory())


def unbuilt_companion(character: Character) -> str:
    """Return the player's description of the companion that an Edge gives, or "" once the character has a Co-Star."""
    if any(found.rank == "co-star" for found in character.companions):
        return ""
    return next((found.entry.choice for found in figures.powers(character, "companion")), "")


def add_co_star(character: Character, setting: Setting, companion_id: str) -> Character:
    """Add a blank Co-Star, for the player to build."""
    blank = replace(creation.new_character(setting), id=companion_id, **fields_from_owner(character))
    return append_at(character, ("companions",), replace(blank, rank="co-star", concept=unbuilt_companion(character)))


def animals(setting: Setting) -> list[Creature]:
    """Return the animals and mounts that a player may choose from."""
    return [creature for creature in offered_of_type(setting, Creature).values() if creature.companion]


def add_animal(character: Character, setting: Setting, companion_id: str, creature: Creature) -> Character:
    """Add one of the Setting's animals or mounts, complete as the Setting has written it."""
    animal = replace(
        bestiary.as_character(creature, setting),
        id=companion_id,
        name=unused_name(creature.name, (companion.name for companion in character.companions)),
        directors=False,
        permission=False,
        finished=False,
        **fields_from_owner(character),
    )
    return append_at(character, ("companions",), equipment.set_money(animal, creature.money or 0))


def find(character: Character, companion_id: str) -> Character | None:
    return next((companion for companion in character.companions if companion.identity == companion_id), None)


def put(character: Character, companion_id: str, changed: Character) -> Character:
    """Replace a companion with `changed`. It keeps its id, whatever the edit has done to it."""
    changed = replace(changed, id=companion_id)
    return replace(
        character,
        companions=tuple(
            changed if companion.identity == companion_id else companion for companion in character.companions
        ),
    )


def remove(character: Character, companion_id: str) -> Character:
    return replace(
        character,
        companions=tuple(companion for companion in character.companions if companion.identity != companion_id),
    )
