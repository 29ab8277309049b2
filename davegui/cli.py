"""The command line. Each command imports only what it needs, so those that do not draw start without Qt."""

import argparse
import atexit
import gc
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from davegui import __version__
from davegui.rules.basics.stats import BEST, RANKS
from davegui.rules.basics.values import Refused
from davegui.rules.character import qualities
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, encode, load
from davegui.storage.library import Library, load_setting

Arguments = argparse.Namespace

PIPE_CLOSED = 141  # what a shell reports for any program whose reader has left


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a name may have letters that this terminal lacks
    if argv is None:
        # A command is over before collecting garbage could pay, even at exit. The window turns it on again.
        gc.disable()
        atexit.register(gc.freeze)
    try:
        args = _parser().parse_args(_with_command(words))
        status = COMMANDS[args.command](args)
        print(end="", flush=True)
    except (FileError, Refused) as error:
        _complain(error)
        return 2
    except BrokenPipeError:
        # As in `davegui check *.json | head`. Python flushes again at exit, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


def _with_command(words: list[str]) -> list[str]:
    """Files alone mean "open". A bare word that names no file is a slip, and must not start the window."""
    if words and words[0] in (*COMMANDS, "-h", "--help", "--version"):
        return words
    if words and words[0].isalpha() and not os.path.lexists(words[0]):
        raise Refused(f"{words[0]} is neither a file nor a command; the commands are {', '.join(COMMANDS)}")
    return ["open", *words]


def _complain(error: object) -> None:
    print(f"davegui: {error}", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="davegui", description="An unofficial character builder for The Dave System. With no command: the window."
    )
    parser.add_argument("--version", action="version", version=f"davegui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    add = commands.add_parser("open", help="open the window; the word may be left out").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")

    add = commands.add_parser("export", help="print characters or Tables to one PDF").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    add("--paper", type=str.lower, choices=("a4", "letter"), help="default: the paper of your locale")
    add("--blank", action="store_true", help="an empty sheet to fill in by pencil")

    add = commands.add_parser("check", help="list rule problems; exit 0: none, 1: some, 2: unreadable").add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--json", action="store_true", help="one object a line")

    add = commands.add_parser("random", help="write a finished, legal character").add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE")
    add("--seed", type=int, help="the same seed gives the same character")
    add("--rank", type=str.lower, choices=RANKS, default="star")
    add("--setting", default="default", metavar="NAME", help="a shipped or installed Setting, or a Setting's file")

    add = commands.add_parser("odds", help="the exact odds of a roll").add_argument
    pool = range(1, BEST + 1)
    add("dice", type=int, choices=pool, metavar="DICE")
    add("--knack", action="store_true")
    add("--bane", action="store_true")
    add("--exhausted", action="store_true", help="Exhaustion level 2")
    add("--reroll", action="store_true", help="keep the better of two")
    add("--against", type=int, choices=pool, metavar="DICE", help="a contest; you are a Player Character")
    add("--against-knack", action="store_true")
    add("--json", action="store_true")
    return parser


def _open(args: Arguments) -> int:
    from davegui.views.shell.app import run

    return run(args.files)


def _export(args: Arguments) -> int:
    from davegui.sheet import documents, output
    from davegui.storage.safe_write import check_pdf_target, write_pdf

    if not args.files and not args.blank:
        raise Refused("name a file to export, or ask for --blank")
    values = [load(path) for path in args.files]
    check_pdf_target(args.output)
    output.start_without_display()
    paper = args.paper or output.local_paper()
    pages = documents.blank_sheet(default_setting().rules, paper) if args.blank else []
    for path, value in zip(args.files, values, strict=True):
        if isinstance(value, Setting):
            raise FileError(path, "this is a Setting; export takes characters and Tables")
        pages += documents.cast_sheet(value, paper) if isinstance(value, Table) else documents.sheet(value, paper)
    write_pdf(args.output, output.pdf(pages, paper))
    if missing := output.missing_letters(pages):
        _complain(f"{args.output}: no font on this computer has {missing}; each prints as a box")
    return 0


def _report(c: Character, setting: Setting | None) -> dict[str, Any]:
    from davegui.rules.building import creation
    from davegui.rules.building.review import review
    from davegui.rules.character import figures
    from davegui.rules.character.traits import traits

    notes = review(c, setting)
    return {
        "name": c.name,
        "problems": [note.text for note in notes if note.problem],
        "todo": [note.text for note in notes if not note.problem],
        "stat_points_left": creation.points_left(c),
        "energy_max": figures.energy_max(c),
        "xp_earned": traits(c).xp_earned,
        "xp_left": traits(c).xp_left,
        "qualities_earned": qualities.earned(c),
        "rations_per_day": figures.rations_per_day(c),
        "exposure_hours": figures.exposure_hours(c),
        "recovery_days": figures.recovery_days(c),
    }


def _check(args: Arguments) -> int:
    worst, library = 0, Library()
    for path in args.files:
        try:
            value = load(path)
        except FileError as error:
            _complain(error)
            worst = 2
            continue
        if isinstance(value, Setting):
            reports: list[dict[str, Any]] = [{"name": value.name, "problems": setting_problems(value), "todo": []}]
        else:
            reports = [_report(c, library.of(c)) for c in (value.cast if isinstance(value, Table) else [value])]
        for report in reports:
            worst = max(worst, int(bool(report["problems"])))
            print(json.dumps(report) if args.json else _in_words(path, report))
        if not reports and not args.json:
            print(f"{path}: nobody is at this Table yet")
    return worst


def _in_words(path: Path, report: dict[str, Any]) -> str:
    lines = [f"{path}: {report['name'] or 'Unnamed'}: {'breaks the rules' if report['problems'] else 'no problems'}"]
    lines += [f"  Problem: {text}" for text in report["problems"]]
    return "\n".join(lines + [f"  To do: {text}" for text in report["todo"]])


def _random(args: Arguments) -> int:
    from random import Random

    from davegui.rules.building.generate import surprise
    from davegui.storage.safe_write import create

    library = Library()
    setting = library.get(args.setting)
    for error in library.broken:
        _complain(error)
    if setting is None and not os.path.lexists(args.setting):
        raise Refused(f"no Setting is called {args.setting}; there are: {', '.join(library.names())}")
    c = surprise(setting or load_setting(Path(args.setting)), args.rank, Random(args.seed))
    create(args.output, encode(c))
    print(f"{args.output}: {c.title}, {c.concept}")
    return 0


def _odds(args: Arguments) -> int:
    from davegui.rules.basics import odds
    from davegui.rules.basics.dice import Pool
    from davegui.rules.play.pools import plain_test
    from davegui.rules.play.setup import Tweaks, tweaked

    if args.against_knack and not args.against:
        raise Refused("--against-knack needs --against DICE")
    rules = default_setting().rules
    pool = Pool("", args.dice, rules, exhausted=args.exhausted)
    pool = tweaked(pool, Tweaks(knack=args.knack, bane=args.bane))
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


COMMANDS: dict[str, Callable[[Arguments], int]] = {
    "open": _open,
    "export": _export,
    "check": _check,
    "random": _random,
    "odds": _odds,
}
