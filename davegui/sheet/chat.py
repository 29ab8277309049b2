"""A character for a chat or a virtual tabletop: as text, a picture or a token. Each has today's trackers."""

from davegui.rules.character.character import Character
from davegui.rules.setting.look import Look
from davegui.sheet.documents import profile, shown
from davegui.sheet.formats import markdown, png
from davegui.sheet.formats.paper import named_letters
from davegui.sheet.layouts.phone import phone_page
from davegui.sheet.options import Options
from davegui.sheet.page import Page
from davegui.sheet.wording.brief import brief_of, standing
from davegui.sheet.wording.trackers import trackers_of


def text(character: Character, options: Options, short: bool) -> str:
    """Markdown: all of the character, or a `short` stat block."""
    options = options._replace(current=True)
    if short:
        character = shown(character, options)
        return markdown.stat_block(brief_of(character), standing(trackers_of(character, current=True)))
    return markdown.whole(profile(character, options))


def card(character: Character, look: Look) -> Page:
    today = standing(trackers_of(character, current=True))
    return phone_page(brief_of(character).cut(items=30, letters=400), today, character.portrait, look)


def picture(character: Character, look: Look) -> tuple[bytes, str]:
    """The card as a PNG, and the letters that no font has."""
    page = card(character, look)
    return png.png(png.page_image(page)), named_letters(page.missing)


def token(character: Character, look: Look) -> bytes:
    return png.png(png.token_image(character.portrait, look))
