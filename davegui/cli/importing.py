"""`davegui import`: a new Setting from lists."""

import argparse

from davegui.cli.input_files import print_error
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.words import english_list, with_count
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Setting, merge_with_default
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, encode
from davegui.storage.importing.listing import Found
from davegui.storage.importing.preview import Line, imported, preview, summary
from davegui.storage.importing.sources import from_file
from davegui.storage.safe_write import create


def _found(args: argparse.Namespace) -> Found:
    """--kind decides what a file of one list holds. In a file of several, it is for those that do not say."""
    found = Found()
    for path in args.files:
        more = from_file(path, args.kind or "boons")
        if args.kind and len({listing.shelf for listing in more.listings}) == 1:
            listings = [each if each.shelf == args.kind else each.read_as(args.kind) for each in more.listings]
            more = more._replace(listings=listings)
        found = found.with_more(more)
    return found


def _report(args: argparse.Namespace, lines: list[Line]) -> None:
    for line in lines:
        if line.outcome == "replaces" and line.arrival and not line.arrival.struck:
            print(f"{line.name}: replaces the default Setting's")
        for effect in line.proposals:
            print(f"{line.name}: from its text, please check: {effect}")
    sizes = {category: sum(line.shelf == category for line in lines) for category in LIST_CATEGORIES}
    lists = english_list(f"{size:,} in {CATEGORY_WORDS[category]}" for category, size in sizes.items() if size)
    print(f"{args.output}: {lists}; {summary(lines)}")


def run(args: argparse.Namespace) -> int:
    if args.output.suffix.lower() != ".json":
        raise FileError(args.output, "the name must end in .json")
    found = _found(args)
    default = default_setting()
    name = args.name or args.output.stem
    blank = Setting(id=id_from_name(name), name=name, builds_on_default=found.builds_on_default, rules=default.rules)
    setting = merge_with_default(blank, default)
    lines = preview(setting, found)
    for line in lines:
        if line.is_trouble or line.outcome == "note" or line.remark:
            print_error(line.says)
    if faults := sum(line.is_trouble for line in lines):
        print_error(f"{with_count(faults, 'row')} could not be read, so nothing was written")
        return 2
    if args.text_only:
        lines = [line._replace(proposals=()) for line in lines]
    create(args.output, encode(imported(setting, lines)))
    _report(args, lines)
    return 0
