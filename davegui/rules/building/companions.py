"""A character's companions: Co-Stars, animals and mounts, each a character in its own right."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Change, Effect, Forbids
from davegui.rules.basics.entries import Gear, Species
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import BEST, Stats
from davegui.rules.basics.values import append_at
from davegui.rules.building import creation, equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character, Play
from davegui.rules.setting.setting import Setting, counterpart


def _creature(rules: Numbers, name: str, text: str, *gifts: Effect) -> Species:
    """No Setting lists it, or Stars could choose it."""
    lacks = (
        Change("languages", -rules.languages_per_smarts * BEST),
        Change("money", -min(rules.money, 1_000_000)),
        Forbids("weapon", "ranged"),
        Forbids("shield"),
    )
    return Species(name, text, "ours", (*gifts, *lacks), drawback="It has no hands, no language and no purse.")


def shared_with(character: Character) -> dict[str, Any]:
    """The fields that a companion starts with: it is under its owner's numbers, at its owner's hour."""
    campaign = {name: getattr(character, name) for name in ("player", "setting", "setting_id", "own_rules", "rules")}
    return campaign | {"play": Play(hours=character.play.hours)}


def _newcomer(character: Character, setting: Setting, identity: str) -> Character:
    return replace(creation.new_character(setting), id=identity, **shared_with(character))


def told_apart(companions: Iterable[Character]) -> tuple[Character, ...]:
    """Two that are typed by hand under one name have one id, and an edit of either would overwrite the other."""
    distinct: dict[str, Character] = {}
    for each in companions:
        while each.identity in distinct:
            each = replace(each, id=id_of(f"{each.identity} again"))
        distinct[each.identity] = each
    return tuple(distinct.values())


def promised(character: Character) -> str:
    """What its owner calls the companion that an Edge gives, until there is a Co-Star."""
    if any(each.rank == "co-star" for each in character.companions):
        return ""
    return next((each.entry.choice for each in figures.powers(character, "companion")), "")


def add_co_star(character: Character, setting: Setting, identity: str) -> Character:
    return append_at(
        character,
        ("companions",),
        replace(_newcomer(character, setting, identity), rank="co-star", concept=promised(character)),
    )


def add_animal(character: Character, setting: Setting, identity: str) -> Character:
    """A Co-Star with teeth for a weapon. Having gear, it buys none when it is finished at random."""
    species = _creature(character.rules, "Animal", "It is 10 feet faster than a walker (House).", Change("speed", 10))
    blank = creation.choose_species(_newcomer(character, setting, identity), setting, species)
    animal = replace(blank, rank="co-star", concept=promised(character) or "Animal", stats=Stats(3, 2), languages=())
    teeth = Gear("Teeth and claws", source="ours", kind="weapon", code="yellow")
    teeth = counterpart(setting, teeth) or teeth  # or the Setting would at once offer to correct them
    return append_at(character, ("companions",), equipment.take_free(animal, teeth))


def add_mount(character: Character, setting: Setting, identity: str) -> Character:
    text = "Carries a rider. It is 30 feet faster than a walker, and takes 2 more Wounds than an Extra (House)."
    species = _creature(character.rules, "Mount", text, Change("speed", 30), Change("wounds", 2))
    blank = creation.choose_species(_newcomer(character, setting, identity), setting, species)
    mount = replace(blank, rank="extra", concept="Mount", stats=Stats(vigor=3, agility=2), languages=())
    return append_at(character, ("companions",), mount)


def find(character: Character, identity: str) -> Character | None:
    return next((each for each in character.companions if each.identity == identity), None)


def put(character: Character, identity: str, changed: Character) -> Character:
    """It stays the same companion, whatever the edit has made of it."""
    changed = replace(changed, id=identity)
    return replace(
        character, companions=tuple(changed if each.identity == identity else each for each in character.companions)
    )


def part_with(character: Character, identity: str) -> Character:
    return replace(character, companions=tuple(each for each in character.companions if each.identity != identity))
