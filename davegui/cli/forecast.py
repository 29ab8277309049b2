"""`davegui forecast`: how a Table's fight is likely to go."""

import argparse
import json

from davegui.rules.directing import encounters
from davegui.rules.directing.forecast import POLICY, chance_words, forecast
from davegui.rules.directing.table import Table
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, load
from davegui.storage.library import Library


def run(args: argparse.Namespace) -> int:
    t = load(args.table, fit=False)
    if not isinstance(t, Table):
        raise FileError(args.table, f"this is a {type(t).__name__}, and a forecast needs a Table")
    encounter = encounters.everybody(t) if args.encounter is None else encounters.named(t, args.encounter)
    found = forecast(*encounters.sides(t, encounter, Library().of(t) or default_setting()))
    if args.json:
        party = [
            {"name": fate.who.title, "knocked_out": float(fate.knocked_out), "energy_lost": fate.energy_lost}
            for fate in found.fates
        ]
        report = {"win": float(found.win), "rounds": found.rounds, "energy_lost": found.energy_lost}
        print(json.dumps({**report, "party": party, "fights": found.fights}))
        return 0
    print(f"{t.title if args.encounter is None else encounter.title}: {found.headline}. {found.cost}")
    for fate in found.fates:
        chance = chance_words(fate.knocked_out)
        print(f"  {fate.who.title}: {chance} to be Knocked Out, {fate.energy_lost:,.0f} Energy lost")
    print(f"From {found.fights:,} fights. {POLICY}")
    return 0
