"""`davegui forecast` estimates how a Table's fight is likely to go."""

import argparse
import json

from davegui.cli.progress import with_progress
from davegui.rules.directing import encounters
from davegui.rules.directing.forecast import POLICY, FightSimulation, chance_words
from davegui.rules.directing.table import Table
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, load
from davegui.storage.installed_settings import InstalledSettings


def run(args: argparse.Namespace) -> int:
    table = load(args.table, fit=False)
    if not isinstance(table, Table):
        raise FileError(args.table, f"this is a {type(table).__name__}, and a forecast needs a Table")
    encounter = (
        encounters.party_against_the_rest(table)
        if args.encounter is None
        else encounters.find_by_name(table, args.encounter)
    )
    setting = InstalledSettings().setting_of(table) or default_setting()
    simulation = FightSimulation(*encounters.sides(table, encounter, setting))
    for _ in with_progress("Playing the fight out…", simulation.steps(), "{:.0%}".format):
        pass
    found = simulation.so_far()
    assert found is not None
    if args.json:
        party = [
            {"name": fate.who.title, "knocked_out": float(fate.knocked_out), "energy_lost": fate.energy_lost}
            for fate in found.fates
        ]
        report = {
            "difficulty": found.difficulty.lower(),
            "win": float(found.win),
            "rounds": found.rounds,
            "energy_lost": found.energy_lost,
        }
        print(json.dumps({**report, "party": party, "fights": found.fights}))
        return 0
    print(f"{table.title if args.encounter is None else encounter.title}: {found.headline}.")
    print(f"{found.meaning} {found.cost}")
    for fate in found.fates:
        chance = chance_words(fate.knocked_out)
        print(f"  {fate.who.title}: {chance} to be Knocked Out, {fate.energy_lost:,.0f} Energy lost")
    print(f"This comes from {found.fights:,} simulated fights. {POLICY}")
    return 0
