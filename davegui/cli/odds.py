"""`davegui odds` prints the exact chances of a roll."""

import argparse
import json
from typing import Any

from davegui.rules.basics import odds
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.values import Refused
from davegui.rules.play.dice_pools import plain_test
from davegui.rules.play.roll_setup import PoolAdjustments, adjusted
from davegui.storage.formats import default_setting


def run(args: argparse.Namespace) -> int:
    if args.against_knack and not args.against:
        raise Refused("--against-knack needs --against DICE")
    rules = default_setting().rules
    pool = Pool("", args.dice, rules, exhausted=args.exhausted)
    pool = adjusted(pool, PoolAdjustments(knack=args.knack, bane=args.bane))
    chances = odds.distribution(pool, args.reroll)
    report: dict[str, Any] = {"successes": {str(total): str(chance) for total, chance in chances.items()}}
    lines = [f"{'Successes':>9}  {'Exactly':>7}  {'Or more':>7}  Exact chance"]
    for total, chance in chances.items():
        or_more = sum(other for each, other in chances.items() if each >= total)
        lines.append(f"{total:>9}  {float(chance):>7.2%}  {float(or_more):>7.2%}  {chance}")
    if args.against:
        theirs = plain_test(rules, args.against, args.against_knack, player=False)
        win, _ = odds.contest(pool, theirs, args.reroll)
        report["win"] = str(win)
        lines.append(f"Chance to win: {float(win):.2%} ({win})")
    print(json.dumps(report) if args.json else "\n".join(lines))
    return 0
