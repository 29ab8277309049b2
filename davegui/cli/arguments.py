"""Defines the commands and options of the command line."""

import argparse
from pathlib import Path
from typing import get_args

from davegui import __version__
from davegui.rules.basics.stats import HIGHEST_RATING, RANKS
from davegui.rules.setting.setting import LIST_CATEGORIES
from davegui.sheet.options import Layout, Paper


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="davegui", description="An unofficial character builder for The Dave System. With no command: the window."
    )
    parser.add_argument("--version", action="version", version=f"davegui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    add = commands.add_parser("open", help="open the window; the word may be left out").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")

    add = commands.add_parser("export", help="to a PDF, a picture, Markdown or a workbook").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .pdf, .png, .md or .xlsx")
    add("--layout", type=str.lower, choices=get_args(Layout), help="of a PDF; default: full")
    add("--paper", type=str.lower, choices=get_args(Paper), help="default: the paper of your locale")
    add("--fillable", action="store_true", help="a PDF to fill in on a tablet, which holds the character")
    add("--ink-saver", action="store_true", help="grey outlines, with no fills and no photo")
    add("--no-notes", action="store_true", help="leave the Notes off")
    add("--blank", action="store_true", help="an empty sheet")
    add("--token", action="store_true", help="as the .png, a round token with the photo or the emblem")
    add("--short", action="store_true", help="as the .md, a stat block that fits one chat message")
    add("--players", action="store_true", help="of a Table: the handout, with the Player Characters only")
    add("--encounter", metavar="NAME", help="of a Table: that encounter's page")
    add("--evening", choices=("director", "players"), help="of a Table: that one of the evening's two documents")
    add("--director", action="store_true", help="of a Setting: with the bestiary and what is the Director's only")

    add = commands.add_parser("import", help="a new Setting from spreadsheets, CSV, Markdown or prose").add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="SETTING.json", help="a file that does not exist yet")
    add("--kind", type=str.lower, choices=LIST_CATEGORIES, help="what a list holds, if it does not say")
    add("--column", action="append", default=[], metavar="HEADING=FIELD", help="how to read a column, as in Perk=name")
    add("--coin", action="append", default=[], metavar="COIN=WORTH", help="what a coin is worth, as in gp=100")
    add("--line", action="append", default=[], metavar="NUMBER=ROLE", help="what a line or row is: entry, text or out")
    add("--accept", action="store_true", help="take the entries that were found, with any --line corrections")
    add("--name", help="of the Setting; default: that of its file")
    add("--text-only", action="store_true", help="make no effects from what an entry's text says")

    add = commands.add_parser(
        "merge", help="bring in a returned copy, a filled-in sheet or a player's file"
    ).add_argument
    add("file", type=Path, metavar="FILE", help="a character or a Table")
    add("other", type=Path, metavar="OTHER", help="a returned copy, a filled-in PDF or a player's file")
    add(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="FILE itself, or a file that does not exist yet"
    )
    add("--renamed", action="store_true", help="OTHER has a member's id and a new name, and is that member")
    add("--new-member", action="store_true", help="OTHER has a member's id, but is somebody else")

    add = commands.add_parser("check", help="list rule problems; exit 0: none, 1: some, 2: unreadable").add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--json", action="store_true", help="one object a line")

    add = commands.add_parser("random", help="write a finished, legal character").add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE")
    add("--seed", type=int, help="the same seed gives the same character")
    add("--rank", type=str.lower, choices=RANKS, default="star")
    add("--setting", default="default", metavar="NAME", help="a shipped or installed Setting, or a Setting's file")

    add = commands.add_parser("odds", help="the exact odds of a roll").add_argument
    pool = range(1, HIGHEST_RATING + 1)
    add("dice", type=int, choices=pool, metavar="DICE")
    add("--knack", action="store_true")
    add("--bane", action="store_true")
    add("--exhausted", action="store_true", help="Exhaustion level 2")
    add("--reroll", action="store_true", help="keep the better of two")
    add("--against", type=int, choices=pool, metavar="DICE", help="a contest; you are a Player Character")
    add("--against-knack", action="store_true")
    add("--json", action="store_true")

    add = commands.add_parser("forecast", help="how a Table's fight is likely to go").add_argument
    add("table", type=Path, metavar="TABLE")
    add("--encounter", metavar="NAME", help="default: the party against all others")
    add("--json", action="store_true")
    return parser
