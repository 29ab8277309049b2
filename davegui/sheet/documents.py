"""Makes the pages of everything that davegui prints.

Only a character's own layouts are imported at once. The others are imported on first use, to keep startup fast.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.directing.table import Encounter, Table
from davegui.rules.play.privacy import for_paper
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.setting import Setting, offered_entries
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent, blank_content, sheet_content
from davegui.sheet.content.stat_block import cast_groups, companions_of, head_count
from davegui.sheet.layouts.cards import card_pages
from davegui.sheet.layouts.compact import compact_sheet
from davegui.sheet.layouts.full import full_sheet
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page, Pages

NO_CARDS = "There is no Boon, Edge, Secret or Trademark Item to put on a card, and no companion."
_LAYOUTS = {"full": full_sheet, "compact": compact_sheet, "cards": card_pages, "sleeves": card_pages}


def printable_part(character: Character, options: PrintOptions) -> Character:
    """Return the character without anything that must stay off the pages. Every sheet is made from this."""
    character = for_paper(character)
    if not (options.current or options.fillable):  # a temporary condition must not change the printed dice
        character = with_play(character, conditions=())
        character = replace(
            character, companions=tuple(with_play(each, conditions=()) for each in character.companions)
        )
    if not options.notes:
        character = replace(character, notes="")
    return replace(character, portrait=b"") if options.ink_saver else character


def printable_content(character: Character, options: PrintOptions, setting: Setting | None = None) -> SheetContent:
    """Describe the character for paper. The Setting defines the conditions that the character's texts name."""
    character = printable_part(character, options)
    conditions = offered_entries(setting, "conditions").values() if setting else ()
    content = sheet_content(character, options.current or options.fillable, conditions)
    return content._replace(companions=companions_of(character))


def character_sheet(character: Character, options: PrintOptions, setting: Setting) -> list[Page]:
    """Return the character's pages in the chosen layout. The cards layout may have no pages."""
    if options.fillable and options.is_cards:
        raise Refused("Cards have nothing to fill in. Choose the full or the compact layout.")
    return _LAYOUTS[options.layout](printable_content(character, options, setting), options, setting.look)


def companion_cards(character: Character, options: PrintOptions, setting: Setting) -> list[Page]:
    theirs = printable_content(character, options, setting)._replace(boons=(), edges=(), secrets=(), trademarks=())
    return card_pages(theirs, options, setting.look)


def journal_printout(owner: str, journal: Journal, options: PrintOptions, look: Look) -> Iterator[Page]:
    """Return the journal's pages. No other printout includes the journal."""
    from davegui.sheet.content.journal import passages
    from davegui.sheet.layouts.journal import journal_pages

    return journal_pages(owner, passages(owner, journal), options, look)


def players_sheets(table: Table, options: PrintOptions, setting: Setting) -> Iterator[Page]:
    """Yield the Player Characters' sheets. This is a handout, so the Director's own Stars are left out."""
    return (
        page for character in table.cast if character.is_player for page in character_sheet(character, options, setting)
    )


def blank_sheet(rules: Numbers, options: PrintOptions, look: Look) -> list[Page]:
    from davegui.sheet.layouts.blank import blank_page

    return blank_page(blank_content(rules), options, look)


def cast_sheet(table: Table, options: PrintOptions, look: Look, with_stories: bool = False) -> Iterator[Page]:
    from davegui.sheet.layouts.cast import cast_pages

    notes = table.notes if options.notes else ""
    return cast_pages(
        table.title,
        head_count(table),
        lambda: cast_groups(table, options.current, with_stories),
        notes,
        options,
        look,
    )


def encounter_page(
    table: Table, encounter: Encounter, setting: Setting, options: PrintOptions, look: Look
) -> Iterator[Page]:
    """Return the Director's page for one encounter."""
    from davegui.sheet.content.encounter import encounter_text
    from davegui.sheet.layouts.encounter import encounter_pages

    return encounter_pages(encounter_text(table, encounter, setting), options, look)


def evening(table: Table, setting: Setting, for_director: bool, options: PrintOptions) -> Iterator[Page]:
    """Yield one of an evening's two documents.

    The Director's has the adventure, a page for each encounter, and the cast with their stories. The players' has
    their sheets and the rules reference.
    """
    from davegui.sheet.content.adventure import scenes_of
    from davegui.sheet.layouts.adventure import adventure_pages

    if not for_director:
        yield from players_sheets(table, options._replace(layout="full") if options.is_cards else options, setting)
        yield from rules_reference(table.rules, setting, table.title, options)
        return
    if scenes := scenes_of(table):
        yield from adventure_pages(table.title, scenes, options, setting.look)
    for encounter in table.encounters:
        yield from encounter_page(table, encounter, setting, options, setting.look)
    yield from cast_sheet(table, options, setting.look, with_stories=options.notes)


def rules_reference(rules: Numbers, setting: Setting, title: str, options: PrintOptions) -> list[Page]:
    from davegui.rules.play.reference import topics
    from davegui.sheet.layouts.reference import reference_pages

    return reference_pages(title.strip() or "The Dave System", topics(rules, setting), options, setting.look)


def handbook(setting: Setting, for_director: bool, options: PrintOptions) -> Pages:
    """Yield a Setting's handbook. The first page has the contents, so it comes only after all are laid out."""
    yield None
    from davegui.sheet.content.handbook import handbook_of
    from davegui.sheet.layouts.handbook import handbook_pages

    yield from handbook_pages(handbook_of(setting, for_director), options, setting.look)
