"""Makes characters, entries and other game values for tests: directly, by Hypothesis, or by seeded random edits."""

from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.numbers import RULES as RULE_NAMES
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.basics.values import Between, Refused
from davegui.rules.building import advancement, creation, equipment, forge
from davegui.rules.building.review import review
from davegui.rules.character.build import Award
from davegui.rules.character.character import Character, Span
from davegui.rules.character.journal import Journal
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table, add
from davegui.rules.play import abilities, clock, combat, pools, scene, trackers
from davegui.rules.setting.setting import find
from davegui.storage.formats import default_setting
from davegui.storage.library import SHIPPED, Library
from davegui.storage.reader import hints, with_keys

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
    return with_keys(Character(name="Mara", rules=HAZARDS), {"stats": stats, "awards": awards, **fields})


def unwritten(value):
    """Return the value with an empty journal, so that a comparison ignores the lines that rolls and events add."""
    return replace(value, journal=Journal()) if hasattr(value, "journal") else value


def table_of(*cast, rules=HAZARDS):
    """Return a Table with these characters as its members."""
    return add(Table(rules=rules), cast)


def boon(name):
    """Return the default Setting's Boon of that name."""
    return find(DEFAULT, "boons", name)


def edge(name):
    """Return the default Setting's Edge of that name."""
    return find(DEFAULT, "edges", name)


def quality(name, choice=""):
    """Return the default Setting's Quality of that name, with its choice filled in."""
    return replace(find(DEFAULT, "qualities", name), choice=choice)


def condition_of(name):
    """Return the default Setting's condition of that name."""
    return find(DEFAULT, "conditions", name)


@cache
def shipped(name):
    """Return the shipped Setting of that name."""
    return Library().get(name)


def entry(name):
    """Return the entry of that name from the first shipped Setting that has one."""
    shelves = ("boons", "edges", "species", "gear", "secrets")
    return next(found for each in SHIPPED for shelf in shelves if (found := find(shipped(each), shelf, name)))


def caster(*secrets, grade=1, **fields):
    """Return a Star who has Mysterious Blood and knows the named Secrets."""
    return star(edges=(edge("Mysterious Blood"),) * grade, secrets=tuple(map(entry, secrets)), **fields)


def attack(c, label):
    """Return the character's dice pool with that label."""
    return next(pool for pool in pools.every_pool(c) if pool.label == label)


def action(c, name):
    """Return the character's usable ability with that name."""
    return next(each for each in abilities.actions(c) if each.name == name)


def passed(c, hours, place="outside", pace="usual"):
    """Return the character after that many hours of game time."""
    return clock.pass_time(c, Span(hours, place, pace))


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
    return dice.Throw(pool, faces)


def settled(c, *faces):
    """Return the character after one due hazard roll for each of `faces`. Every die of a roll shows that face."""
    for face in faces:
        pool = pools.due_pool(c)
        c = clock.settle(c, dice.Throw(pool, (face,) * pool.dice))
    return c


def random_purchase(c, setting, rng):
    """Return a random offer to spend XP, which the character may be unable to take."""
    entry = rng.choice(rng.choice([setting.boons, setting.edges, setting.secrets]))
    others = advancement.replaceable(c, entry) if isinstance(entry, Boon) else []
    return rng.choice(
        [
            advancement.stat_offer(c, rng.choice(STATS)),
            advancement.energy_offer(c),
            advancement.language_offer(c, rng.choice(setting.languages)),
            *[advancement.entry_offer(c, entry, rng.choice(others).name if others else "")] * 3,
        ]
    )


def lived(c, setting, rng, steps, amounts=(1, 5, 8, 24, 43)):
    """Return the character after that many random edits of every kind. Edits that are refused are skipped."""

    def item(c):
        if not c.build.gear:
            raise Refused("No gear")
        return rng.randrange(len(c.build.gear))

    def settle(c):
        return settled(c, rng.randint(1, 6)) if pools.due_pool(c) else c

    def use(c):
        actions = abilities.actions(c)
        return abilities.use(c, rng.choice(actions), rng.choice([c, None])) if actions else c

    def name_and_place(c, index):
        return forge.place(forge.name_item(c, index, f"Legend {index}"), index, rng.choice(setting.qualities))

    def pass_hours(c, hours):
        place = rng.choice(list(clock.PLACE_WORDS))
        pace = rng.choice(list(clock.PACE_WORDS))
        return passed(c, hours, place, pace)

    edits = [
        lambda c, n: creation.rate(c, rng.choice(STATS), rng.randint(1, 5)),
        lambda c, n: creation.take(c, "boons", rng.choice(setting.boons)),
        lambda c, n: creation.take(c, "edges", rng.choice(setting.edges)),
        lambda c, n: creation.drop(c, "boons", rng.choice(c.build.boons or setting.boons)),
        lambda c, n: creation.choose_species(c, setting, rng.choice(setting.species)),
        lambda c, n: advancement.award(c, n, "", DAY),
        lambda c, n: advancement.buy(c, random_purchase(c, setting, rng), DAY),
        lambda c, n: equipment.buy(c, rng.choice(setting.gear)),
        lambda c, n: equipment.sell(c, item(c)),
        lambda c, n: name_and_place(c, item(c)),
        lambda c, n: combat.resolve(c, combat.Hit(n, successes=3, contaminates=True)).after,
        lambda c, n: trackers.pay(c, 1),
        lambda c, n: settle(c),
        pass_hours,
        lambda c, n: scene.add_condition(c, rng.choice(setting.conditions)),
        lambda c, n: use(c),
        *(equipment.earn, equipment.set_rations, trackers.contaminate),
    ]
    for _ in range(steps):
        with suppress(Refused):
            c = rng.choice(edits)(c, rng.choice(amounts))
    return c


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
        kinds = hints(Numbers)
        change = st.sampled_from(list(RULE_NAMES)).flatmap(lambda name: st.tuples(st.just(name), any_of(kinds[name])))
        return st.lists(change, max_size=5).map(lambda changes: rules(**dict(changes)))
    if hint is str:
        return st.sampled_from(["", "Scrapper", " leech", "Human", 'R&D <b>"\\\n\0', "Żółć 龍 🎲", "7", "null"])
    if hint is Character:
        alone = {k: any_of(v) for k, v in hints(hint).items() if k != "companions"}
        return st.builds(hint, **alone, companions=st.lists(st.builds(hint, **alone), max_size=1).map(tuple))
    simple = {bool: st.booleans(), bytes: st.binary(max_size=8), NoneType: st.none()}
    return simple[hint] if hint in simple else st.builds(hint, **{k: any_of(v) for k, v in hints(hint).items()})


seeds = st.integers(0, 2**32)


def problems(c):
    """Return the text of each rule that the character breaks."""
    return [note.text for note in review(c) if note.problem]


def todo(c):
    """Return the text of each note in the character's review that is not a broken rule."""
    return [note.text for note in review(c) if not note.problem]


def acting(t):
    """Return the character whose turn it is in the Table's fight, or None."""
    turn = fight.current(t)
    return fight.front(t, turn) if turn else None
