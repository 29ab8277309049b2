"""The list of what can be printed from the current tab: sheets, cards, handbooks, the journal and the rules."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from davegui.models.app_context import AppContext
from davegui.models.documents.journal_writer import journal_of
from davegui.models.documents.workspace import title_of
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.directing.table import Encounter, Table
from davegui.rules.setting.setting import Setting
from davegui.sheet import documents
from davegui.sheet.formats.paper import local_paper
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Pages
from davegui.storage.formats import FileValue
from davegui.storage.preferences import Preferences

PrintoutKind = Literal[
    "handbook",
    "directors-handbook",
    "cast",
    "players",
    "sheet",
    "companions",
    "journal",
    "blank",
    "rules",
    "directors-evening",
    "players-evening",
]
LAYING_OUT = "Laying out the pages…"


class Printout(NamedTuple):
    """Something that can be previewed, printed or exported, with the function that lays out its pages."""

    label: str
    name: str  # used to name the exported file and the print job
    pages: Callable[[PrintOptions], Pages]
    character: Character | None = None  # set only for a character's sheet


def options_of(preferences: Preferences) -> PrintOptions:
    """Return the print options that the user's preferences select."""
    return PrintOptions(
        preferences.paper or local_paper(),
        preferences.layout,
        preferences.ink_saver,
        preferences.print_notes,
        preferences.current_trackers,
    )


def handbook(setting: Setting, for_director: bool) -> Printout:
    """Return the printout of a Setting's handbook, for the Director or for the players."""
    label = "Director's handbook" if for_director else "Players' handbook"
    return Printout(label, f"{title_of(setting)} {label}", partial(documents.handbook, setting, for_director))


def evening_printouts(context: AppContext, table: Table) -> dict[PrintoutKind, Printout]:
    """Return the two documents of a Table's evening."""
    setting = context.setting_of(table)
    directors, players = (partial(documents.evening, table, setting, for_director) for for_director in (True, False))
    return {
        "directors-evening": Printout("The evening, for the Director", f"{table.title} for the Director", directors),
        "players-evening": Printout("The evening, for the players", f"{table.title} for the players", players),
    }


def printouts(context: AppContext, value: FileValue) -> dict[PrintoutKind, Printout]:
    """Return everything that can be printed from a character, Setting or Table. The first printout is the default."""
    title = title_of(value)
    setting = value if isinstance(value, Setting) else context.setting_of(value)
    look = setting.look
    is_open = any(doc.value is value for doc in context.workspace.documents)  # the start page prints a blank sheet
    found: dict[PrintoutKind, Printout] = {}
    if isinstance(value, Setting) and is_open:
        found["handbook"] = handbook(value, for_director=False)
        found["directors-handbook"] = handbook(value, for_director=True)
    if isinstance(value, Table):
        found["cast"] = Printout("Cast sheet", title, partial(documents.cast_sheet, value, look=look))
        if any(member.is_player for member in value.cast):
            sheets = partial(documents.players_sheets, value, setting=setting)
            found["players"] = Printout("Players' sheets", f"{title} players", sheets)
        found |= evening_printouts(context, value)
    if character := context.character:
        found["sheet"] = Printout(
            "Character sheet",
            character.title,
            partial(documents.character_sheet, character, setting=setting),
            character,
        )
    owner = value if isinstance(value, Character) else character
    if owner and owner.companions:
        cards = partial(documents.companion_cards, owner, setting=setting)
        found["companions"] = Printout("Companions' cards", f"{owner.title} companions", cards)
    if (journal := journal_of(value)) and journal != Journal():
        pages = partial(documents.journal_printout, title, journal, look=look)
        found["journal"] = Printout("Journal (private)", f"{title} journal", pages)
    found["blank"] = Printout("Blank sheet", "Blank sheet", partial(documents.blank_sheet, value.rules, look=look))
    campaign = value.setting if isinstance(value, Character) else title
    reference = partial(documents.rules_reference, value.rules, setting, campaign)
    found["rules"] = Printout("Rules reference", f"{campaign} rules", reference)
    return found


def encounter(table: Table, prepared: Encounter, setting: Setting) -> Printout:
    """Return the printout of one encounter's page, which is for the Director."""
    pages = partial(documents.encounter_page, table, prepared, setting, look=setting.look)
    return Printout("Encounter", prepared.title, pages)
