"""Exporting a Setting to share it: as a copy of its file, a handbook or a workbook."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.workspace import title_of
from davegui.rules.basics.values import Refused
from davegui.rules.setting.hidden_entries import changed_for_players, players_copy
from davegui.rules.setting.setting import Setting
from davegui.runner import Cancelled
from davegui.storage.folders import safe_file_name
from davegui.storage.formats import default_setting
from davegui.views.files import dialogs, open_and_save
from davegui.views.files.progress import run_with_progress
from davegui.views.printing import export_and_print
from davegui.views.printing.printouts import handbook, options_of
from davegui.views.widgets.controls import Command

WRITING = "Writing the workbook…"


def export_handbook(parent: QWidget, context: AppContext, setting: Setting, for_director: bool) -> None:
    if for_director or _may_leave_out_names(parent, setting):
        export_and_print.export(parent, context, handbook(setting, for_director), options_of(context.preferences))


def _may_leave_out_names(parent: QWidget, setting: Setting) -> bool:
    """Tell the Director what players will get differently because it names a hidden entry. Return whether to go on."""
    lines = changed_for_players(setting)
    return not lines or bool(
        dialogs.ask(parent, "Players will not see the names of hidden entries.", lines, "Continue")
    )


def export_workbook(parent: QWidget, context: AppContext, setting: Setting) -> None:
    from davegui.storage.importing.workbook import workbook

    def make_file() -> tuple[bytes, str]:
        return run_with_progress(parent, WRITING, partial(workbook, setting)), ""

    name = safe_file_name(title_of(setting), " Director's lists.xlsx")
    try:
        with suppress(Cancelled):
            export_and_print.save(parent, context, name, make_file)
    except Refused as reason:
        context.message.emit(str(reason))


def _save_players_copy(parent: QWidget, context: AppContext, setting: Setting) -> None:
    if _may_leave_out_names(parent, setting):
        open_and_save.save_copy(parent, context, players_copy(setting, default_setting()), " for players")


def menu_items(parent: QWidget, context: AppContext, setting: Setting) -> list[tuple[str, Command]]:
    """Return the menu items that export a Setting. Only those that say "Director's" include Director-only content."""
    return [
        ("Players' Copy to Send…", partial(_save_players_copy, parent, context, setting)),
        ("Players' Handbook…", partial(export_handbook, parent, context, setting, for_director=False)),
        (
            "Director's Handbook, with the Bestiary…",
            partial(export_handbook, parent, context, setting, for_director=True),
        ),
        ("Director's Workbook of the Lists…", partial(export_workbook, parent, context, setting)),
        (
            "Director's Copy, with Everything…",
            partial(open_and_save.save_copy, parent, context, setting, " for the Director"),
        ),
    ]
