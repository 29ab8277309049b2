"""The command line. Each command imports only what it needs, so those that do not draw start without Qt."""

import argparse
import atexit
import gc
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

from davegui import __version__
from davegui.qt_import import import_qt
from davegui.rules.basics.stats import BEST, RANKS
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import listed
from davegui.rules.character import qualities
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.look import Look
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import Setting
from davegui.sheet.options import Layout, Options, Paper
from davegui.storage.errors import FileError
from davegui.storage.formats import Saved, default_setting, encode, load, read_bytes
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
    if argv is None and args.command == "export":
        os._exit(status)  # the file is written, and taking Qt apart tidily would only add a twentieth to the wait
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

    add = commands.add_parser("export", help="characters or Tables to a PDF, a picture or Markdown").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .pdf, .png or .md")
    add("--layout", type=str.lower, choices=get_args(Layout), help="of a PDF; default: full")
    add("--paper", type=str.lower, choices=get_args(Paper), help="default: the paper of your locale")
    add("--fillable", action="store_true", help="a PDF to fill in on a tablet, which holds the character")
    add("--ink-saver", action="store_true", help="grey outlines, with no fills and no portrait")
    add("--no-notes", action="store_true", help="leave the Notes off")
    add("--blank", action="store_true", help="an empty sheet")
    add("--token", action="store_true", help="as the .png, a round token from the portrait")
    add("--short", action="store_true", help="as the .md, a stat block that fits one chat message")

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
    import_qt()
    from davegui.views.shell.app import run

    return run(args.files)


def _read(path: Path, fit: bool) -> tuple[Saved, list[str]]:
    """A file or a fillable sheet. What is wrong with the sheet's fields is said at once, and given back too."""
    from davegui.storage.fillable import is_pdf, load_sheet

    data = read_bytes(path)
    if not is_pdf(data):
        return load(path, data, fit), []
    _, c, changes = load_sheet(path, data, fit)
    for complaint in changes.complaints:
        _complain(f"{path}: {complaint}")
    return c, changes.complaints


def _export(args: Arguments) -> int:
    import_qt()
    from davegui.storage.safe_write import check_export_target, write_export

    suffix = args.output.suffix.lower()
    if suffix not in _EXPORTS:
        raise FileError(args.output, f"the name must end in {listed(_EXPORTS, 'or')}")
    for option, needed in _OPTION_SUFFIXES.items():
        if vars(args)[option.replace("-", "_")] and suffix != needed:
            raise Refused(f"--{option} is for a {needed} file")
    if not args.files and not args.blank:
        raise Refused("name a file to export, or ask for --blank")
    values = []
    for path in args.files:
        value, _ = _read(path, fit=True)
        if isinstance(value, Setting):
            raise FileError(path, "this is a Setting; export takes characters and Tables")
        values.append(value)
    check_export_target(args.output)
    data, missing = _EXPORTS[suffix](args, values, _options(args))
    write_export(args.output, data)
    if missing:
        _complain(f"{args.output}: no font on this computer has {missing}; each prints as a box")
    return 0


def _options(args: Arguments) -> Options:
    from davegui.sheet.formats.paper import local_paper, start_without_display

    start_without_display()
    return Options(
        args.paper or local_paper(),
        args.layout or "full",
        args.ink_saver,
        notes=not args.no_notes,
        fillable=args.fillable,
    )


def _only_character(values: Sequence[Character | Table], what: str) -> Character:
    if len(values) != 1 or isinstance(values[0], Table):
        raise Refused(f"{what} is of one character; export each to a file of its own")
    return values[0]


def _look(value: Character | Table, library: Library) -> Look:
    return (library.of(value) or default_setting()).look


def _pdf(args: Arguments, values: Sequence[Character | Table], options: Options) -> tuple[bytes, str]:
    from davegui.exports import as_pdf
    from davegui.sheet import documents

    holds = None
    if options.fillable and values:
        holds = _only_character([] if args.blank else values, "a fillable sheet")
    library, default = Library(), default_setting()
    pages = documents.blank_sheet(default.rules, options, default.look) if args.blank else []
    for value in values:
        look = _look(value, library)
        if isinstance(value, Character):
            pages += documents.sheet(value, options, look)
        elif options.layout == "cards":
            pages += documents.players_sheets(value, options, look)
        else:
            pages += documents.cast_sheet(value, options, look)
    if not pages:
        raise Refused(documents.NO_CARDS)
    titles = [value.title for value in values]
    if len(titles) > 3:
        titles[2:] = [f"{len(titles) - 2} more"]
    return as_pdf(pages, options, listed(titles) or "Blank sheet", holds)


def _png(args: Arguments, values: Sequence[Character | Table], options: Options) -> tuple[bytes, str]:
    from davegui.sheet import chat

    c = _only_character(values, "a picture")
    look = _look(c, Library())
    return (chat.token(c, look), "") if args.token else chat.picture(c, look)


def _markdown(args: Arguments, values: Sequence[Character | Table], options: Options) -> tuple[bytes, str]:
    from davegui.sheet import chat

    cast = [c for value in values for c in (value.cast if isinstance(value, Table) else [value])]
    if not cast:
        raise Refused("nobody is at this Table yet")
    return "\n".join(chat.text(c, options, args.short) for c in cast).encode(), ""


_EXPORTS = {".pdf": _pdf, ".png": _png, ".md": _markdown}
_OPTION_SUFFIXES = {
    "layout": ".pdf",
    "fillable": ".pdf",
    "ink-saver": ".pdf",
    "blank": ".pdf",
    "token": ".png",
    "short": ".md",
}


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
        "energy": figures.energy(c),
        "wounds": c.play.wounds,
        "spark": figures.spark(c),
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
            value, complaints = _read(path, fit=False)
        except FileError as error:
            _complain(error)
            worst = 2
            continue
        worst = max(worst, int(bool(complaints)))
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
