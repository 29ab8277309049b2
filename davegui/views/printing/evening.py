"""Printing or exporting a Table's evening, which is one document for the players and one for the Director."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.rules.directing.table import Table
from davegui.sheet.drawing.colours import Inks
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import POINTS, Page
from davegui.storage.folders import safe_file_name
from davegui.views.files import dialogs
from davegui.views.printing import export_and_print
from davegui.views.printing.printouts import Printout, evening_printouts, options_of


def export(parent: QWidget, context: AppContext, table: Table) -> None:
    """Ask for a folder, and write both documents into it as PDFs."""
    folder = dialogs.ask_folder(parent, "A folder for the evening's two PDFs", context.preferences.recent)
    if folder is None:
        return
    options = options_of(context.preferences)
    for printout in evening_printouts(context, table).values():
        make = partial(export_and_print.pdf_with_progress, parent, printout, options)
        if not export_and_print.write(parent, folder / safe_file_name(printout.name, ".pdf"), make):
            return
    context.message.emit(f"Exported the Director's PDF and the players' PDF to the folder “{folder.name}”")


def send_to_printer(parent: QWidget, context: AppContext, table: Table) -> None:
    """Print both documents as one job. If the computer has no printer, offer to export them instead."""
    printouts = evening_printouts(context, table)

    def pages(options: PrintOptions) -> Iterator[Page | None]:
        players = list(filter(None, printouts["players-evening"].pages(options)))
        yield from players
        if len(players) % 2:  # on a two-sided printer, no secret may land on the back of a player's page
            yield Page(POINTS[options.paper], (), Inks("gold"))
        yield from printouts["directors-evening"].pages(options)

    both, instead = Printout("The evening", table.title, pages), partial(export, parent, context, table)
    export_and_print.send_to_printer(parent, context, both, options_of(context.preferences), instead)
