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
        prog="davegui",
        description="An unofficial character builder for The Dave System. With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"davegui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    add = commands.add_parser("open", help="open files in the window; this is the default").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")

    add = commands.add_parser("export", help="write a PDF, a picture, Markdown or a workbook").add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .pdf, .png, .md or .xlsx")
    add("--layout", type=str.lower, choices=get_args(Layout), help="the layout of a PDF; default: full")
    add("--paper", type=str.lower, choices=get_args(Paper), help="default: the paper of your locale")
    add("--fillable", action="store_true", help="make a PDF that can be filled in and read back")
    add("--ink-saver", action="store_true", help="use grey outlines, with no fills and no photo")
    add("--no-notes", action="store_true", help="leave out the Notes")
    add("--blank", action="store_true", help="print an empty sheet")
    add("--token", action="store_true", help="make the .png a round token")
    add("--short", action="store_true", help="make the .md a stat block that fits one chat message")
    add("--players", action="store_true", help="export only a Table's Player Characters")
    add("--encounter", metavar="NAME", help="export the page of one of a Table's encounters")
    add("--evening", choices=("director", "players"), help="export one of a Table's two documents for the evening")
    add("--director", action="store_true", help="include what a Setting hides from the players")

    add = commands.add_parser("import", help="make a new Setting from spreadsheets or text").add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="SETTING.json", help="a file that does not exist yet")
    add("--kind", type=str.lower, choices=LIST_CATEGORIES, help="what a list holds, if it does not say")
    add("--column", action="append", default=[], metavar="HEADING=FIELD", help="how to read a column, as in Perk=name")
    add("--coin", action="append", default=[], metavar="COIN=WORTH", help="what a coin is worth, as in gp=100")
    add("--line", action="append", default=[], metavar="NUMBER=ROLE", help="what a line or row is: entry, text or out")
    add("--accept", action="store_true", help="take the entries that were found, with any --line corrections")
    add("--name", help="the Setting's name; default: the name of its file")
    add("--text-only", action="store_true", help="take no effects from the entries' text")

    add = commands.add_parser("merge", help="bring the changes in one file into another").add_argument
    add("file", type=Path, metavar="FILE", help="a character or a Table")
    add("other", type=Path, metavar="OTHER", help="a returned copy, a filled-in PDF or a player's file")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="FILE itself, or a new file")
    add("--renamed", action="store_true", help="OTHER has a member's id and a new name, and is that member")
    add("--new-member", action="store_true", help="OTHER has a member's id, but is somebody else")

    add = commands.add_parser("check", help="list broken rules and open choices").add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--json", action="store_true", help="print one JSON object on each line")

    add = commands.add_parser("random", help="make a random character that is finished and legal").add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="a file that does not exist yet")
    add("--seed", type=int, help="the same seed gives the same character")
    add("--rank", type=str.lower, choices=RANKS, default="star", help="default: star")
    add("--setting", default="default", metavar="NAME", help="a shipped or installed Setting, or a Setting's file")

    add = commands.add_parser("odds", help="print the exact odds of a roll").add_argument
    pool = range(1, HIGHEST_RATING + 1)
    add("dice", type=int, choices=pool, metavar="DICE", help="how many dice a Player Character rolls")
    add("--knack", action="store_true", help="roll with Knack")
    add("--bane", action="store_true", help="roll with Bane")
    add("--exhausted", action="store_true", help="roll at Exhaustion level 2")
    add("--reroll", action="store_true", help="keep the better of two rolls")
    add("--against", type=int, choices=pool, metavar="DICE", help="make it a contest against that many dice")
    add("--against-knack", action="store_true", help="give the opponent Knack")
    add("--json", action="store_true", help="print the result as JSON")

    add = commands.add_parser("forecast", help="estimate how a Table's fight will go").add_argument
    add("table", type=Path, metavar="TABLE")
    add("--encounter", metavar="NAME", help="default: the party against the rest of the cast")
    add("--json", action="store_true", help="print the result as JSON")
    return parser
