"""`davegui export` writes sheets, pictures, text, handbooks and workbooks."""

import argparse
from collections.abc import Sequence

from davegui.cli.input_files import print_error, read
from davegui.qt_import import import_qt
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import english_list, with_count
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import LIST_CATEGORIES, Setting
from davegui.sheet.options import PrintOptions
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting
from davegui.storage.installed_settings import InstalledSettings


def run(args: argparse.Namespace) -> int:
    import_qt()
    from davegui.storage.safe_write import check_export_target, write_export

    suffix = args.output.suffix.lower()
    if suffix not in _SUFFIXES:
        raise FileError(args.output, f"the name must end in {english_list(_SUFFIXES, 'or')}")
    for option, needed in _OPTION_SUFFIXES.items():
        if vars(args)[option.replace("-", "_")] and suffix != needed:
            raise Refused(f"--{option} is for a {needed} file")
    if not args.files and not args.blank:
        raise Refused("name a file to export, or ask for --blank")
    if not args.files and args.layout not in (None, "full"):
        raise Refused("a blank sheet has only one layout; leave out --layout")
    values = [read(path, fit=True)[0] for path in args.files]
    characters_and_tables = [value for value in values if not isinstance(value, Setting)]
    check_export_target(args.output)
    if args.evening:
        data, missing = _export_evening(args, values)
    elif args.encounter is not None:
        data, missing = _export_encounter(args, values)
    elif len(values) == 1 and isinstance(values[0], Setting):
        data, missing = _export_setting(args, values[0], suffix)
    elif len(characters_and_tables) < len(values):
        raise Refused("a Setting is exported by itself; name no other file with it")
    elif args.director or suffix not in _EXPORTS:
        raise Refused(f"{'--director' if args.director else 'a workbook'} is for a Setting")
    else:
        exported = _player_characters(characters_and_tables) if args.players else characters_and_tables
        data, missing = _EXPORTS[suffix](args, exported, _options(args))
    write_export(args.output, data)
    if missing:
        print_error(f"{args.output}: no font on this computer has {missing}; each prints as a box")
    return 0


def _player_characters(values: Sequence[Character | Table]) -> list[Character]:
    """Return the Player Characters of the Tables, for the players' handout."""
    tables = [value for value in values if isinstance(value, Table)]
    if not tables or len(tables) < len(values):
        raise Refused("--players is for a Table")
    found = [member for table in tables for member in table.cast if member.is_player]
    if not found:
        raise Refused("there is no Player Character at this Table yet")
    return found


def _options(args: argparse.Namespace) -> PrintOptions:
    """Start Qt, which anything that is drawn needs, and return the print options."""
    from davegui.sheet.formats.paper import local_paper, start_without_display

    start_without_display()
    return PrintOptions(
        args.paper or local_paper(),
        args.layout or "full",
        args.ink_saver,
        notes=not args.no_notes,
        fillable=args.fillable,
    )


def _export_setting(args: argparse.Namespace, setting: Setting, suffix: str) -> tuple[bytes, str]:
    """Return a Setting's handbook or workbook, and the letters that no font has."""
    for option in ("layout", "fillable", "blank", "short", "players"):
        if vars(args)[option]:
            raise Refused(f"--{option} is not for a Setting")
    if suffix == ".png":
        raise Refused("a Setting is exported as a handbook (.pdf or .md) or as a workbook (.xlsx)")
    from davegui.rules.setting.hidden_entries import changed_for_players, without_hidden

    if not args.director:
        for line in changed_for_players(setting):
            print(f"{args.output}: {line}")
    if suffix == ".xlsx":
        from davegui.storage.importing.workbook import workbook

        shown = setting if args.director else without_hidden(setting)
        if hidden := sum(len(getattr(setting, kind)) - len(getattr(shown, kind)) for kind in LIST_CATEGORIES):
            left_out = with_count(hidden, "hidden entry is", "hidden entries are")
            print(f"{args.output}: {left_out} left out; --director includes everything")
        return workbook(shown, args.director), ""
    if suffix == ".md":
        from davegui.sheet.content.handbook import handbook_of
        from davegui.sheet.formats.markdown import handbook

        return handbook(handbook_of(setting, args.director)).encode(), ""
    from davegui.exports import as_pdf
    from davegui.sheet import documents

    options = _options(args)
    pages = filter(None, documents.handbook(setting, args.director, options))
    return as_pdf(pages, options, f"{setting.name} handbook")


def _only_table(
    args: argparse.Namespace, values: Sequence[Character | Table | Setting], option: str, excluded: Sequence[str]
) -> Table:
    """Return the one Table that `option` needs. Refuse any other files, and any of the `excluded` options."""
    if len(values) != 1 or not isinstance(table := values[0], Table):
        raise Refused(f"--{option} is for one Table")
    for other in excluded:
        if vars(args)[other]:
            raise Refused(f"--{other} cannot be used with --{option}")
    return table


def _export_evening(args: argparse.Namespace, values: Sequence[Character | Table | Setting]) -> tuple[bytes, str]:
    """Return the Director's or the players' document for an evening, and the letters that no font has."""
    from davegui.exports import as_pdf
    from davegui.sheet import documents

    table = _only_table(args, values, "evening", ("fillable", "blank", "players", "encounter", "director"))
    options = _options(args)
    pages = documents.evening(table, _setting(table, InstalledSettings()), args.evening == "director", options)
    return as_pdf(pages, options, table.title)


def _export_encounter(args: argparse.Namespace, values: Sequence[Character | Table | Setting]) -> tuple[bytes, str]:
    """Return the PDF of the encounter that `--encounter` names, and the letters that no font has."""
    from davegui.exports import as_pdf
    from davegui.rules.directing.encounters import find_by_name
    from davegui.sheet import documents

    table = _only_table(args, values, "encounter", ("layout", "fillable", "blank", "players"))
    encounter, options = find_by_name(table, args.encounter), _options(args)
    setting = _setting(table, InstalledSettings())
    return as_pdf(documents.encounter_page(table, encounter, setting, options, setting.look), options, encounter.title)


def _only_character(values: Sequence[Character | Table], what: str) -> Character:
    if len(values) != 1 or isinstance(values[0], Table):
        raise Refused(f"{what} holds only one character; export each to a file of its own")
    return values[0]


def _setting(value: Character | Table, installed: InstalledSettings) -> Setting:
    return installed.setting_of(value) or default_setting()


def _pdf(args: argparse.Namespace, values: Sequence[Character | Table], options: PrintOptions) -> tuple[bytes, str]:
    from davegui.exports import as_pdf
    from davegui.sheet import documents

    embedded = None
    if options.fillable and values:
        embedded = _only_character([] if args.blank else values, "a fillable sheet")
    installed, default = InstalledSettings(), default_setting()
    pages = documents.blank_sheet(default.rules, options, default.look) if args.blank else []
    for value in values:
        setting = _setting(value, installed)
        if isinstance(value, Character):
            pages += documents.character_sheet(value, options, setting)
        elif options.is_cards:
            pages += documents.players_sheets(value, options, setting)
        else:
            pages += documents.cast_sheet(value, options, setting.look)
    if not pages:
        raise Refused(documents.NO_CARDS)
    titles = [value.title for value in values]
    if len(titles) > 3:
        titles[2:] = [f"{len(titles) - 2} more"]
    return as_pdf(pages, options, english_list(titles) or "Blank sheet", embedded)


def _png(args: argparse.Namespace, values: Sequence[Character | Table], options: PrintOptions) -> tuple[bytes, str]:
    from davegui.sheet import chat

    character = _only_character(values, "a picture")
    look = _setting(character, InstalledSettings()).look
    return (chat.token_png(character, look), "") if args.token else chat.card_png(character, look)


def _markdown(
    args: argparse.Namespace, values: Sequence[Character | Table], options: PrintOptions
) -> tuple[bytes, str]:
    from davegui.sheet import chat

    cast = [character for value in values for character in (value.cast if isinstance(value, Table) else [value])]
    if not cast:
        raise Refused("nobody is at this Table yet")
    installed = InstalledSettings()
    texts = (chat.character_markdown(each, options, args.short, _setting(each, installed)) for each in cast)
    return "\n".join(texts).encode(), ""


_EXPORTS = {".pdf": _pdf, ".png": _png, ".md": _markdown}
_SUFFIXES = (*_EXPORTS, ".xlsx")
_OPTION_SUFFIXES = {
    "layout": ".pdf",
    "fillable": ".pdf",
    "ink-saver": ".pdf",
    "blank": ".pdf",
    "encounter": ".pdf",
    "evening": ".pdf",
    "token": ".png",
    "short": ".md",
}
