"""Small and large inputs for the benchmarks. They are random on every run, so that nothing can be tuned to them."""

import csv
import os
from random import Random

import msgspec
from msgspec.structs import replace

from davegui.rules.basics.dice import roll
from davegui.rules.basics.stats import STATS
from davegui.rules.building import advancement
from davegui.rules.building.random_characters import random_character
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.directing import table_setting
from davegui.rules.directing.table import add_members
from davegui.rules.play import combat, dice_pools, journal_events, roll_results
from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import default_setting, encode
from davegui.storage.installed_settings import InstalledSettings
from davegui.storage.library import LibraryCard, LibraryIndex, refreshed
from davegui.storage.preferences import OpenTab, Preferences

rng = Random()


def character(setting="wasteland", rank="star"):
    """Return a random character."""
    return random_character(InstalledSettings().get(setting), rank, rng)


def veteran(entries=500):
    """Return a random character with that many entries in the XP ledger."""
    c = character()
    for number in range(entries):
        date = f"20{20 + number // 100}-{1 + number % 12:02}-{1 + number % 28:02}"
        if number % 10:
            c = advancement.award(c, 3, f"Session {number}", date)
        else:
            c = advancement.buy(replace(c, permission=True), advancement.language_offer(c, f"Tongue {number}"), date)
    return replace(c, permission=False)


def big_table(members=500):
    setting = InstalledSettings().get("wasteland")
    ranks = rng.choices(("star", "co-star", "extra"), (1, 2, 4), k=members)
    return add_members(table_setting.new_table(setting), [random_character(setting, rank, rng) for rank in ranks])


def big_setting(boons=5000):
    default = default_setting()
    words = " ".join(boon.text for boon in default.boons).split()
    more = [
        replace(
            rng.choice(default.boons), name=f"{rng.choice(words).title()} {n}", text=" ".join(rng.sample(words, 25))
        )
        for n in range(boons - len(default.boons))
    ]
    return replace(new_setting(default), name="Huge", boons=(*default.boons, *more))


def library(folder, size=1000):
    """Return a new data folder whose library lists that many characters."""
    cards = [refreshed(LibraryCard(os.fsencode(written(folder, f"hero{n}", character())))) for n in range(size)]
    home = folder / "library-home"
    home.mkdir()
    (home / "library.json").write_bytes(msgspec.json.encode(LibraryIndex(cards)))
    return home


def written(folder, name, value):
    """Save the value in the folder, and return the file's path."""
    path = folder / f"{name}.json"
    path.write_bytes(encode(value))
    return path


def campaigner(sessions=100, lines=20_000):
    """Return a character whose journal has that many game sessions and lines. Two lines in three are rolls."""
    c = replace(character(), finished=True)
    words = " ".join(boon.text for boon in default_setting().boons).split()

    def line():
        if rng.random() < 2 / 3:
            pool = rng.choice(dice_pools.every_pool(c))
            throw = pool.rolled(roll(rng, pool.dice))
            outcome = roll_results.headline(roll_results.result_of(pool, throw))
            return journal_events.roll_line(pool.label, throw, outcome, again=False)
        if rng.random() < 0.8:
            return journal_events.event_line(
                "Take a hit", c, combat.resolve_hit(c, combat.Hit(rng.randint(9, 50))).after
            )
        return JournalLine(text=" ".join(rng.sample(words, 30)))

    def chapter(number):
        written = tuple(replace(line(), time="20:15") for _ in range(lines // sessions))
        return Chapter(number, " ".join(rng.sample(words, 3)), "2030-01-01", lines=written)

    for _ in range(sessions):
        c = advancement.award_session(c, "2030-01-01")
    return replace(c, journal=Journal(tuple(map(chapter, range(1, sessions + 1)))))


def ten_tabs(folder):
    """Return a new data folder whose preferences restore ten character tabs."""
    files = [os.fsencode(written(folder, f"tab{n}", character())) for n in range(10)]
    home = folder / "tabs-home"
    home.mkdir()
    tabs = [OpenTab(file, "play", file == files[-1]) for file in files]
    (home / "preferences.json").write_bytes(msgspec.json.encode(Preferences(tabs=tabs)))
    return home


def write_lists(folder, size=5000):
    """Write that many Boons to import, both as boons.csv and as prose in boons.txt."""
    text = "You must have a Vigor score of 3+. You gain Knack on rolls to do trick {}. Spend a Spark to do it twice."
    with (folder / "boons.csv").open("w", newline="") as file:
        rows = ([f"Trick {n}", STATS[n % 4], "Vigor 3", f"doing trick {n}", 1, text.format(n)] for n in range(size))
        csv.writer(file).writerows([["Name", "Stat", "Needs", "Knack when", "Spark", "Description"], *rows])
    entries = (f"Trick {n}\n{text.format(n)}" for n in range(size))
    (folder / "boons.txt").write_text("\n\n".join(["VIGOR BOONS", *entries]))


def battle(stars, co_stars):
    """Return a Table with that many random Stars and Co-Stars."""
    cast = [character(rank=rank) for rank in ["star"] * stars + ["co-star"] * co_stars]
    return add_members(table_setting.new_table(InstalledSettings().get("wasteland")), cast)
