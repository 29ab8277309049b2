"""Short ways to make the game's values for a test: by hand, by Hypothesis, and by a seeded run of edits."""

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
from davegui.rules.character.character import Award, Character, Span
from davegui.rules.character.journal import Journal
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table, add
from davegui.rules.play import abilities, clock, combat, pools, scene, trackers
from davegui.rules.setting.setting import find
from davegui.storage.formats import default_setting
from davegui.storage.library import SHIPPED, Library
from davegui.storage.reader import hints

DEFAULT = default_setting()
RULES = DEFAULT.rules
HAZARDS = replace(RULES, survival=True, contamination=True)
DAY = "2030-01-01"


def rules(**changes):
    """The default numbers with both hazards on, and these changed."""
    return replace(HAZARDS, **changes)


def star(vigor=3, agility=3, smarts=3, presence=2, *, xp=0, **fields):
    awards = (Award(xp),) if xp else ()
    stats = Stats(vigor, agility, smarts, presence)
    return Character(**{"name": "Mara", "rules": HAZARDS, "stats": stats, "awards": awards, **fields})


def unwritten(value):
    """Without its journal, which every roll and event adds to."""
    return replace(value, journal=Journal()) if hasattr(value, "journal") else value


def table_of(*cast, rules=HAZARDS):
    return add(Table(rules=rules), cast)


def boon(name):
    return find(DEFAULT, "boons", name)


def edge(name):
    return find(DEFAULT, "edges", name)


def quality(name, choice=""):
    return replace(find(DEFAULT, "qualities", name), choice=choice)


def condition_of(name):
    return find(DEFAULT, "conditions", name)


@cache
def shipped(name):
    return Library().get(name)


def entry(name):
    """The entry of that name in any shipped Setting."""
    shelves = ("boons", "edges", "species", "gear", "secrets")
    return next(found for each in SHIPPED for shelf in shelves if (found := find(shipped(each), shelf, name)))


def caster(*secrets, grade=1, **fields):
    return star(edges=(edge("Mysterious Blood"),) * grade, secrets=tuple(map(entry, secrets)), **fields)


def attack(c, label):
    return next(pool for pool in pools.every_pool(c) if pool.label == label)


def action(c, name):
    return next(each for each in abilities.actions(c) if each.name == name)


def passed(c, hours, place="outside", pace="usual"):
    return clock.pass_time(c, Span(hours, place, pace))


def own_boons(stat, number):
    return tuple(Boon(f"{stat} trick {each}", stat=stat) for each in range(number))


def sword(*qualities, **fields):
    return Gear(
        **{"name": "Sword", "kind": "weapon", "code": "yellow", "bladed": True, "qualities": qualities} | fields
    )


def armor(*qualities, rating=0, **fields):
    return Gear(**{"name": "Coat", "kind": "armor", "armor": rating, "qualities": qualities} | fields)


def shield(*qualities, **fields):
    return Gear(**{"name": "Shield", "kind": "shield", "qualities": qualities} | fields)


def throw(pool, *faces):
    assert len(faces) == pool.dice
    return dice.Throw(pool, faces)


def settled(c, *faces):
    """After the roll that is due, with every die showing `faces[0]`; and so on for each face."""
    for face in faces:
        pool = pools.due_pool(c)
        c = clock.settle(c, dice.Throw(pool, (face,) * pool.dice))
    return c


def random_purchase(c, setting, rng):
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
    """The character after that many random edits of every kind, less those that are refused."""

    def item(c):
        if not c.gear:
            raise Refused("No gear")
        return rng.randrange(len(c.gear))

    def settle(c):
        return settled(c, rng.randint(1, 6)) if pools.due_pool(c) else c

    def use(c):
        actions = abilities.actions(c)
        return abilities.use(c, rng.choice(actions), rng.choice([c, None])) if actions else c

    def name_and_place(c, index):
        return forge.place(forge.name_item(c, index, f"Legend {index}"), index, rng.choice(setting.qualities))

    edits = [
        lambda c, n: creation.rate(c, rng.choice(STATS), rng.randint(1, 5)),
        lambda c, n: creation.take(c, "boons", rng.choice(setting.boons)),
        lambda c, n: creation.take(c, "edges", rng.choice(setting.edges)),
        lambda c, n: creation.drop(c, "boons", rng.choice(c.boons or setting.boons)),
        lambda c, n: creation.choose_species(c, setting, rng.choice(setting.species)),
        lambda c, n: advancement.award(c, n, "", DAY),
        lambda c, n: advancement.buy(c, random_purchase(c, setting, rng), DAY),
        lambda c, n: equipment.buy(c, rng.choice(setting.gear)),
        lambda c, n: equipment.sell(c, item(c)),
        lambda c, n: name_and_place(c, item(c)),
        lambda c, n: combat.resolve(c, combat.Hit(n, successes=3, contaminates=True)).after,
        lambda c, n: trackers.pay(c, 1),
        lambda c, n: settle(c),
        lambda c, n: passed(c, n, rng.choice(list(clock.PLACE_WORDS)), rng.choice(list(clock.PACE_WORDS))),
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
    """A strategy for every value that an annotation allows, so that a new field is tested without being named."""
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
    return [note.text for note in review(c) if note.problem]


def todo(c):
    return [note.text for note in review(c) if not note.problem]


def acting(t):
    turn = fight.current(t)
    return fight.front(t, turn) if turn else None
