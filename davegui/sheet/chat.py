"""Exports a character for a chat or a virtual tabletop, as text, a picture or a token."""

from davegui.rules.character.character import Character
from davegui.rules.play.privacy import for_paper
from davegui.rules.setting.setting import Setting
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import portrait_of
from davegui.sheet.content.stat_block import stat_block_of, tracker_facts
from davegui.sheet.content.trackers import trackers_of
from davegui.sheet.documents import printable_content, printable_part
from davegui.sheet.formats import markdown, png
from davegui.sheet.formats.paper import named_letters
from davegui.sheet.layouts.phone import phone_page
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page


def character_markdown(character: Character, options: PrintOptions, short: bool, setting: Setting) -> str:
    """Return the whole character as Markdown, or only its stat block if `short` is set.

    The Setting defines the conditions that the character's texts name.
    """
    options = options._replace(current=True)
    if short:
        character = printable_part(character, options)
        return markdown.stat_block(stat_block_of(character), tracker_facts(trackers_of(character, current=True)))
    return markdown.full_sheet(printable_content(character, options, setting))


def phone_card(character: Character, look: Look) -> Page:
    """Return the character's stat block and current trackers on a page as narrow as a phone."""
    character = for_paper(character)
    trackers = tracker_facts(trackers_of(character, current=True))
    return phone_page(stat_block_of(character).cut(items=30, letters=400), trackers, portrait_of(character), look)


def card_png(character: Character, look: Look) -> tuple[bytes, str]:
    """Return the phone card as a PNG, and a description of any letters that no font has."""
    page = phone_card(character, look)
    return png.png_bytes(png.page_image(page)), named_letters(page.missing)


def token_png(character: Character, look: Look) -> bytes:
    return png.png_bytes(png.token_image(portrait_of(character), look))
