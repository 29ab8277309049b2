"""Measures the time and memory to open, check and save large files, at one size and at ten times that size.

Run it alone with `python -m tests.benchmarks.files`.
"""

import tracemalloc
from random import Random
from time import process_time

from msgspec.structs import replace

from davegui.rules.basics.effects import Requires
from davegui.rules.basics.entries import Boon
from davegui.rules.building.random_characters import random_character
from davegui.rules.building.review import review
from davegui.rules.character.build import Award, Purchase
from davegui.rules.directing.table import Table
from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import decode, encode
from tests.builders import DEFAULT, own_boons, quality, star, sword, table_of


def character(size):
    """Return a character with `size` each of Boons, awards, purchases and swords."""
    boons = own_boons("vigor", size)
    return star(
        boons=boons,
        awards=(Award(3),) * size,
        purchases=tuple(Purchase(7, boon=Boon(f"New {each.name}"), replaces=each.name) for each in boons),
        gear=(sword(*[quality("Glow")] * size), *(sword(quality("Leech"), name=f"Sword {n}") for n in range(size))),
    )


def table(size):
    """Return a Table with `size` members."""
    rng = Random(1)
    return table_of(*[random_character(DEFAULT, "star", rng) for _ in range(50)] * (size // 50))


def setting(size):
    """Return a Setting with `size` added Boons."""
    models = DEFAULT.boons * size
    boons = (replace(models[n], name=f"Boon {n}", effects=(*models[n].effects, Requires("Human"))) for n in range(size))
    return replace(new_setting(DEFAULT), boons=(*DEFAULT.boons, *boons))


def check(value):
    """Return the problems of a Setting, or the review of a character or of each member of a Table."""
    if isinstance(value, Setting):
        return setting_problems(value)
    return [review(character) for character in (value.cast if isinstance(value, Table) else [value])]


def timed(function, argument):
    """Call the function, and return its result and the milliseconds that it took."""
    start = process_time()
    return function(argument), (process_time() - start) * 1000


if __name__ == "__main__":
    for make, sizes in ((character, (500, 5000)), (table, (50, 500)), (setting, (500, 5000))):
        for size in sizes:
            data = encode(make(size))
            value, opening = timed(decode, data)
            checking = timed(check, value)[1]
            checking_again = timed(check, decode(data))[1]
            tracemalloc.start()
            check(decode(data))
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(
                f"{make.__name__} of {size:,}: {len(data) / 1e6:.1f} MB, open {opening:.0f} ms, "
                f"check {checking:.0f} ms, or {checking_again:.0f} once reopened, "
                f"save {timed(encode, value)[1]:.0f} ms, peak {peak / 1e6:.0f} MB"
            )
