"""Makes characters, entries and other game values for tests: directly, by Hypothesis, or by seeded random edits."""

from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.rule_numbers import RULE_LABELS as RULE_NAMES
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.basics.values import Between, Refused
from davegui.rules.building import advancement, creation, equipment, forge
from davegui.rules.building.review import review
from davegui.rules.character.build import Award, with_build
from davegui.rules.character.character import Character, TimeSpan
from davegui.rules.character.exchange_history import ExchangeHistory
from davegui.rules.character.journal import Journal
from davegui.rules.character.owned_gear import with_item_ids
from davegui.rules.directing import fight
from davegui.rules.directing.forecast import FightSimulation
from davegui.rules.directing.table import Table, add_members
from davegui.rules.play import abilities, clock, combat, conditions, dice_pools, trackers
from davegui.rules.play.roll_results import RollResult
from davegui.rules.setting.setting import find_entry
from davegui.storage.formats import default_setting
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings
from davegui.storage.json_to_values import field_types, with_keys

DEFAULT = default_setting()
RULES = DEFAULT.rules
HAZARDS = replace(RULES, survival=True, contamination=True)
DAY = "2030-01-01"


def rules(**changes):
    """Return the default rule numbers with Survival and Contamination on, and with these changes."""
    return replace(HAZARDS, **changes)


def star(vigor=3, agility=3, smarts=3, presence=2, *, xp=0, **fields):
    """Return a Star called Mara with these Stats, who has earned `xp`. `fields` sets any other field."""
    awards = (Award(xp),) if xp else ()
    stats = Stats(vigor, agility, smarts, presence)
    if "gear" in fields:
        fields["gear"] = numbered(*fields["gear"])
    return with_keys(Character(name="Mara", rules=HAZARDS), {"stats": stats, "awards": awards, **fields})


def numbered(*gear):
    """Return the gear with the item ids "0", "1" and so on."""
    return tuple(replace(item, item_id=str(number)) for number, item in enumerate(gear))


def nth(character, number):
    """Return the id of the character's item at that position."""
    return character.build.gear[number].item_id


def unwritten(value):
    """Return the value without the records that edits add by the way: the journal, the money's ledger and counters."""
    if isinstance(value, Character):
        companions = tuple(map(unwritten, value.companions))
        value = with_build(replace(value, exchange=ExchangeHistory(), companions=companions), payments=())
    return replace(value, journal=Journal()) if hasattr(value, "journal") else value


def table_of(*cast, rules=HAZARDS):
    """Return a Table with these characters as its members."""
    return add_members(Table(rules=rules), cast)


def boon(name):
    """Return the default Setting's Boon of that name."""
    return find_entry(DEFAULT, "boons", name)


def edge(name):
    """Return the default Setting's Edge of that name."""
    return find_entry(DEFAULT, "edges", name)


def quality(name, choice=""):
    """Return the default Setting's Quality of that name, with its choice filled in."""
    return replace(find_entry(DEFAULT, "qualities", name), choice=choice)


def condition_of(name):
    """Return the default Setting's condition of that name."""
    return find_entry(DEFAULT, "conditions", name)


@cache
def shipped(name):
    """Return the shipped Setting of that name."""
    return InstalledSettings().get(name)


def entry(name):
    """Return the entry of that name from the first shipped Setting that has one."""
    categories = ("boons", "edges", "species", "gear", "secrets")
    return next(
        found
        for each in SHIPPED_SETTINGS
        for category in categories
        if (found := find_entry(shipped(each), category, name))
    )


def caster(*secrets, grade=1, **fields):
    """Return a Star who has Mysterious Blood and knows the named Secrets."""
    return star(edges=(edge("Mysterious Blood"),) * grade, secrets=tuple(map(entry, secrets)), **fields)


def attack(character, label):
    """Return the character's dice pool with that label."""
    return next(pool for pool in dice_pools.every_pool(character) if pool.label == label)


def action(character, name):
    """Return the character's usable ability with that name."""
    return next(each for each in abilities.usable_abilities(character) if each.name == name)


def passed(character, hours, place="outside", pace="usual"):
    """Return the character after that many hours of game time."""
    return clock.pass_time(character, TimeSpan(hours, place, pace))


def own_boons(stat, number):
    """Return that many made-up Boons of the Stat, which have no effects."""
    return tuple(Boon(f"{stat} trick {each}", stat=stat) for each in range(number))


def sword(*qualities, **fields):
    """Return a bladed Yellow weapon with these Qualities."""
    return Gear(
        **{"name": "Sword", "kind": "weapon", "code": "yellow", "bladed": True, "qualities": qualities} | fields
    )


def armor(*qualities, rating=0, **fields):
    """Return a coat with these Qualities and this Armor Rating."""
    return Gear(**{"name": "Coat", "kind": "armor", "armor": rating, "qualities": qualities} | fields)


def shield(*qualities, **fields):
    """Return a shield with these Qualities."""
    return Gear(**{"name": "Shield", "kind": "shield", "qualities": qualities} | fields)


def throw(pool, *faces):
    """Return a roll of the pool that shows these faces."""
    assert len(faces) == pool.dice
    return pool.rolled(faces)


def settled(character, *faces):
    """Return the character after one due hazard roll for each of `faces`. Every die of a roll shows that face."""
    for face in faces:
        pool = dice_pools.due_pool(character)
        character = clock.apply_due_roll(character, pool.rolled((face,) * pool.dice))
    return character


def random_purchase(character, setting, rng):
    """Return a random offer to spend XP, which the character may be unable to take."""
    entry = rng.choice(rng.choice([setting.boons, setting.edges, setting.secrets]))
    others = advancement.replaceable_boons(character, entry) if isinstance(entry, Boon) else []
    return rng.choice(
        [
            advancement.stat_offer(character, rng.choice(STATS)),
            advancement.energy_offer(character),
            advancement.language_offer(character, rng.choice(setting.languages)),
            *[advancement.entry_offer(character, entry, rng.choice(others).name if others else "")] * 3,
        ]
    )


def lived(character, setting, rng, steps, amounts=(1, 5, 8, 24, 43)):
    """Return the character after that many random edits of every kind. Edits that are refused are skipped."""

    def item(character):
        if not character.build.gear:
            raise Refused("No gear")
        return rng.choice(character.build.gear).item_id

    def settle(character):
        return settled(character, rng.randint(1, 6)) if dice_pools.due_pool(character) else character

    def use(character):
        actions = abilities.usable_abilities(character)
        return abilities.use(character, rng.choice(actions), rng.choice([character, None])) if actions else character

    def name_and_place(character, index):
        return forge.place(forge.name_item(character, index, f"Legend {index}"), index, rng.choice(setting.qualities))

    def pass_hours(character, hours):
        place = rng.choice(list(clock.PLACE_WORDS))
        pace = rng.choice(list(clock.PACE_WORDS))
        return passed(character, hours, place, pace)

    edits = [
        lambda character, n: creation.set_rating(character, rng.choice(STATS), rng.randint(1, 5)),
        lambda character, n: creation.take(character, "boons", rng.choice(setting.boons)),
        lambda character, n: creation.take(character, "edges", rng.choice(setting.edges)),
        lambda character, n: creation.drop(character, "boons", rng.choice(character.build.boons or setting.boons)),
        lambda character, n: creation.choose_species(character, setting, rng.choice(setting.species)),
        lambda character, n: advancement.award(character, n, "", DAY),
        lambda character, n: advancement.buy(character, random_purchase(character, setting, rng), DAY),
        lambda character, n: equipment.buy(character, rng.choice(setting.gear)),
        lambda character, n: equipment.sell(character, item(character)),
        lambda character, n: name_and_place(character, item(character)),
        lambda character, n: combat.resolve_hit(character, combat.Hit(n, successes=3, contaminates=True)).after,
        lambda character, n: trackers.pay(character, 1),
        lambda character, n: settle(character),
        pass_hours,
        lambda character, n: conditions.add_condition(character, rng.choice(setting.conditions)),
        lambda character, n: use(character),
        *(equipment.earn, equipment.set_rations, trackers.contaminate),
    ]
    for _ in range(steps):
        with suppress(Refused):
            character = rng.choice(edits)(character, rng.choice(amounts))
    return character


@cache
def any_of(hint):
    """Return a Hypothesis strategy for every value that a type annotation allows.

    It follows the annotations of each field, so a new field is tested without being named here.
    """
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        limits = [each for each in args if isinstance(each, Between)]
        return st.integers(*limits[0]) if limits else any_of(args[0])
    if origin is Literal:
        return st.sampled_from(args)
    if origin is tuple:
        return st.lists(any_of(args[0]), max_size=2).map(tuple)
    if origin in (Union, UnionType):
        return st.one_of(*map(any_of, args))
    if hint is Numbers:
        kinds = field_types(Numbers)
        change = st.sampled_from(list(RULE_NAMES)).flatmap(lambda name: st.tuples(st.just(name), any_of(kinds[name])))
        return st.lists(change, max_size=5).map(lambda changes: rules(**dict(changes)))
    if hint is str:
        return st.sampled_from(["", "Scrapper", " leech", "Human", 'R&D <b>"\\\n\0', "Żółć 龍 🎲", "7", "null"])
    if hint is Change:  # The type of its values depends on its path.
        return st.builds(Change, st.just("Renamed"), st.just(("name",)), st.just("set"), any_of(str), any_of(str))
    if hint is Character:
        alone = {k: any_of(v) for k, v in field_types(hint).items() if k != "companions"}
        companions = st.lists(st.builds(hint, **alone).map(with_item_ids), max_size=1).map(tuple)
        return st.builds(hint, **alone, companions=companions).map(with_item_ids)
    simple = {bool: st.booleans(), bytes: st.binary(max_size=8), NoneType: st.none()}
    return simple[hint] if hint in simple else st.builds(hint, **{k: any_of(v) for k, v in field_types(hint).items()})


seeds = st.integers(0, 2**32)


def problems(character):
    """Return the text of each rule that the character breaks."""
    return [note.text for note in review(character) if note.problem]


def todo(character):
    """Return the text of each note in the character's review that is not a broken rule."""
    return [note.text for note in review(character) if not note.problem]


def acting(table):
    """Return the character whose turn it is in the Table's fight, or None."""
    turn = fight.current_turn(table)
    return fight.leader_of(table, turn) if turn else None


def result_of(sides, rules=RULES):
    """Return the result of a roll, given the roller's dice and, in a contest, the opponent's."""
    return RollResult("A roll", rules, sides)


def hit_by(pool, *faces):
    """Return the hit of an attack whose dice show these faces."""
    return combat.hit_of(pool, throw(pool, *faces).total)


def forecast_of(party, foes, rng=None):
    """Run a whole simulation of the fight without pausing, and return its forecast."""
    simulation = FightSimulation(party, foes, rng)
    for _ in simulation.steps():
        pass
    return simulation.so_far()
