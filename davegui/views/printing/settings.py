"""Exporting a Setting to share it: as a copy of its file, a handbook or a workbook."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.values import Refused
from davegui.rules.setting.secrecy import players_copy
from davegui.rules.setting.setting import Setting
from davegui.storage.folders import file_name
from davegui.storage.formats import default_setting
from davegui.views.files import files
from davegui.views.files.progress import Cancelled, patiently
from davegui.views.printing import sending
from davegui.views.printing.printouts import handbook, options_of
from davegui.views.widgets.controls import Command

WRITING = "Writing the workbook…"


def export_handbook(parent: QWidget, session: Session, setting: Setting, for_director: bool) -> None:
    sending.export(parent, session, handbook(setting, for_director), options_of(session.preferences))


def export_workbook(parent: QWidget, session: Session, setting: Setting) -> None:
    from davegui.storage.lists.workbook import workbook

    def make_file() -> tuple[bytes, str]:
        return patiently(parent, WRITING, partial(workbook, setting)), ""

    name = file_name(title_of(setting), " Director's lists.xlsx")
    try:
        with suppress(Cancelled):
            sending.save(parent, session, name, make_file)
    except Refused as reason:
        session.told.emit(str(reason))


def _save_players_copy(parent: QWidget, session: Session, setting: Setting) -> None:
    files.save_copy(parent, session, players_copy(setting, default_setting()))


def menu_items(parent: QWidget, session: Session, setting: Setting) -> list[tuple[str, Command]]:
    """Return the menu items that export a Setting. Only those that say "Director's" include Director-only content."""
    return [
        ("Players' Copy to Send…", partial(_save_players_copy, parent, session, setting)),
        ("Players' Handbook…", partial(export_handbook, parent, session, setting, for_director=False)),
        (
            "Director's Handbook, with the Bestiary…",
            partial(export_handbook, parent, session, setting, for_director=True),
        ),
        ("Director's Workbook of the Lists…", partial(export_workbook, parent, session, setting)),
        ("Director's Copy, with Everything…", partial(files.save_copy, parent, session, setting)),
    ]
