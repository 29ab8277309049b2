"""The Share menu, which exports a character for a chat, a phone, a tablet or a virtual tabletop."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.rules.character.character import Character
from davegui.sheet import chat
from davegui.storage.folders import safe_file_name
from davegui.views.files import to_director
from davegui.views.printing import export_and_print
from davegui.views.printing.printouts import Printout, PrintoutKind, options_of
from davegui.views.widgets.controls import Command


def menu_items(
    parent: QWidget, context: AppContext, choices: dict[PrintoutKind, Printout]
) -> list[tuple[str, Command]]:
    """Return the items of the Share menu for the character that is being shown, if any."""
    items: list[tuple[str, Command]] = []
    if character := context.character:
        items += [
            ("Copy a Stat Block for a Chat", partial(_copy_as_text, context, character, short=True)),
            ("Copy the Whole Character as Text", partial(_copy_as_text, context, character, short=False)),
            ("Picture for a Phone…", partial(_export_picture, parent, context, character)),
            ("Token for a Virtual Tabletop…", partial(_export_token, parent, context, character)),
            ("Fillable Sheet for a Tablet…", partial(_export_fillable_sheet, parent, context, choices["sheet"])),
        ]
    if context.subject and isinstance(own := context.subject.root.value, Character):
        items += to_director.menu_items(parent, context, own)
    return [*items, ("Fillable Blank Sheet…", partial(_export_fillable_sheet, parent, context, choices["blank"]))]


def _copy_as_text(context: AppContext, character: Character, short: bool) -> None:
    """Copy a character to the clipboard as Markdown, either as a short stat block or in full."""
    text = chat.character_markdown(character, options_of(context.preferences), short, context.setting_of(character))
    QGuiApplication.clipboard().setText(text)
    context.message.emit(f"Copied {character.title}: {len(text):,} characters of Markdown")


def _export_picture(parent: QWidget, context: AppContext, character: Character) -> None:
    export_and_print.save(
        parent,
        context,
        safe_file_name(character.title, ".png"),
        lambda: chat.card_png(character, context.setting_of(character).look),
    )


def _export_token(parent: QWidget, context: AppContext, character: Character) -> None:
    token = chat.token_png(character, context.setting_of(character).look)
    export_and_print.save(parent, context, safe_file_name(character.title, " token.png"), lambda: (token, ""))


def _export_fillable_sheet(parent: QWidget, context: AppContext, printout: Printout) -> None:
    options = options_of(context.preferences)._replace(fillable=True)
    if options.is_cards:  # cards have nothing to fill in
        options = options._replace(layout="full")
    export_and_print.export(parent, context, printout, options)
