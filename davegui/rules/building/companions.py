"""A character's companions: Co-Stars, animals and mounts. Each companion is a complete character."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Change, Effect, Forbids
from davegui.rules.basics.entries import Gear, Species
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import HIGHEST_RATING, Stats
from davegui.rules.basics.values import append_at
from davegui.rules.building import creation, equipment
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.setting.setting import Setting, original_of


def _animal_species(rules: Numbers, name: str, text: str, *benefits: Effect) -> Species:
    """Return a Species for an animal or a mount. No Setting lists it, because then Stars could choose it."""
    drawbacks = (
        Change("languages", -rules.languages_per_smarts * HIGHEST_RATING),
        Change("money", -min(rules.money, 1_000_000)),
        Forbids("weapon", "ranged"),
        Forbids("shield"),
    )
    return Species(name, text, "ours", (*benefits, *drawbacks), drawback="It has no hands, no language and no purse.")


def fields_from_owner(character: Character) -> dict[str, Any]:
    """Return the fields that a new companion copies from its owner: player, Setting, rule numbers and game clock."""
    campaign = {name: getattr(character, name) for name in ("player", "setting", "setting_id", "own_rules", "rules")}
    return campaign | {"play": PlayState(hours=character.play.hours)}


def _blank_companion(character: Character, setting: Setting, companion_id: str) -> Character:
    return replace(creation.new_character(setting), id=companion_id, **fields_from_owner(character))


def with_new_ids(character: Character, new_id: str) -> Character:
    """Return a copy of the character that is somebody else: it has `new_id`, and its companions get new ids too."""
    companions = tuple(replace(each, id=id_from_name(f"{new_id} {each.identity}")) for each in character.companions)
    return replace(character, id=new_id, companions=companions)


def unbuilt_companion(character: Character) -> str:
    """Return the player's description of the companion that an Edge gives, or "" once the character has a Co-Star."""
    if any(found.rank == "co-star" for found in character.companions):
        return ""
    return next((found.entry.choice for found in figures.powers(character, "companion")), "")


def add_co_star(character: Character, setting: Setting, companion_id: str) -> Character:
    co_star = replace(
        _blank_companion(character, setting, companion_id), rank="co-star", concept=unbuilt_companion(character)
    )
    return append_at(character, ("companions",), co_star)


def add_animal(character: Character, setting: Setting, companion_id: str) -> Character:
    """Add an animal, which is a Co-Star with teeth for a weapon.

    Because the animal already has gear, it buys none when it is finished at random.
    """
    species = _animal_species(
        character.rules, "Animal", "It is 10 feet faster than a walker (House).", Change("speed", 10)
    )
    blank = creation.choose_species(_blank_companion(character, setting, companion_id), setting, species)
    animal = with_build(
        replace(blank, rank="co-star", concept=unbuilt_companion(character) or "Animal"),
        stats=Stats(3, 2),
        languages=(),
    )
    teeth = Gear("Teeth and claws", source="ours", kind="weapon", code="yellow")
    teeth = original_of(setting, teeth) or teeth  # otherwise the Setting would offer an update at once
    return append_at(character, ("companions",), equipment.add_without_paying(animal, teeth))


def add_mount(character: Character, setting: Setting, companion_id: str) -> Character:
    text = "Carries a rider. It is 30 feet faster than a walker, and takes 2 more Wounds than an Extra (House)."
    species = _animal_species(character.rules, "Mount", text, Change("speed", 30), Change("wounds", 2))
    blank = creation.choose_species(_blank_companion(character, setting, companion_id), setting, species)
    mount = with_build(replace(blank, rank="extra", concept="Mount"), stats=Stats(vigor=3, agility=2), languages=())
    return append_at(character, ("companions",), mount)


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
