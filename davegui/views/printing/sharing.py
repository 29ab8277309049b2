"""The Share menu, which exports a character for a chat, a phone, a tablet or a virtual tabletop."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from davegui.models.session import Session
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.sheet import chat
from davegui.storage.folders import file_name
from davegui.views.files import to_director
from davegui.views.printing import sending
from davegui.views.printing.printouts import Printout, PrintoutKind, options_of
from davegui.views.widgets.controls import Command


def menu_items(parent: QWidget, session: Session, choices: dict[PrintoutKind, Printout]) -> list[tuple[str, Command]]:
    """Return the items of the Share menu for the character that is being shown, if any."""
    items: list[tuple[str, Command]] = []
    if character := session.character:
        items += [
            ("Copy a Stat Block for a Chat", partial(_copy_as_text, session, character, short=True)),
            ("Copy the Whole Character as Text", partial(_copy_as_text, session, character, short=False)),
            ("Picture for a Phone…", partial(_export_picture, parent, session, character)),
            ("Token for a Virtual Tabletop…", partial(_export_token, parent, session, character)),
            ("Fillable Sheet for a Tablet…", partial(_export_fillable_sheet, parent, session, choices["sheet"])),
        ]
    if session.subject and isinstance(own := session.subject.root.value, Character):
        items += to_director.menu_items(parent, session, own)
    return [*items, ("Fillable Blank Sheet…", partial(_export_fillable_sheet, parent, session, choices["blank"]))]


def _copy_as_text(session: Session, character: Character, short: bool) -> None:
    """Copy a character to the clipboard as Markdown, either as a short stat block or in full."""
    text = chat.text(character, options_of(session.preferences), short)
    QGuiApplication.clipboard().setText(text)
    session.told.emit(f"Copied {character.title}: {len(text):,} characters of Markdown")


def _export_picture(parent: QWidget, session: Session, character: Character) -> None:
    sending.save(
        parent,
        session,
        file_name(character.title, ".png"),
        lambda: chat.picture(character, session.setting_of(character).look),
    )


def _export_token(parent: QWidget, session: Session, character: Character) -> None:
    try:
        token = chat.token(character, session.setting_of(character).look)
    except Refused as reason:
        session.told.emit(str(reason))
        return
    sending.save(parent, session, file_name(character.title, " token.png"), lambda: (token, ""))


def _export_fillable_sheet(parent: QWidget, session: Session, printout: Printout) -> None:
    options = options_of(session.preferences)._replace(fillable=True)
    if options.layout == "cards":  # cards have nothing to fill in
        options = options._replace(layout="full")
    sending.export(parent, session, printout, options)
