"""Exporting a printout to a file or sending it to a printer, with a progress dialog that can be cancelled."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QPageRanges
from PySide6.QtWidgets import QWidget

from davegui.exports import as_pdf
from davegui.models.app_context import AppContext
from davegui.rules.basics.values import Refused
from davegui.runner import Cancelled
from davegui.sheet.formats.paper import page_size, paint_pages, paper_of
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page, Pages
from davegui.storage.errors import FileError
from davegui.storage.folders import safe_file_name
from davegui.storage.safe_write import check_export_target, write_export
from davegui.views.files import dialogs
from davegui.views.files.progress import show_waiting_writes, with_progress
from davegui.views.printing.printouts import LAYING_OUT, Printout
from davegui.views.widgets.controls import Command

T = TypeVar("T")

# On Linux, the CUPS server applies the page range that the user chose. On other systems the app must apply it.
APP_PICKS_PAGES = sys.platform in ("win32", "darwin")


def _draw_with_progress(parent: QWidget, pages: Pages, draw: Callable[[Iterator[Page]], T]) -> T | None:
    """Pass the pages to `draw` while showing progress. Return its result, or None if the user cancelled."""
    drawn = 0

    def counted(steps: Pages) -> Iterator[Page]:
        nonlocal drawn
        for page in filter(None, steps):
            drawn += 1
            yield page

    def describe(_: object) -> str:
        return f"Page {drawn}…" if drawn else LAYING_OUT

    try:
        with closing(with_progress(parent, LAYING_OUT, pages, describe)) as steps:
            return draw(counted(steps))
    except Cancelled:
        return None


def _report_missing_letters(parent: QWidget, missing: str) -> None:
    """Tell the user which letters, if any, no installed font could draw."""
    if missing:
        dialogs.show_info(parent, "No font on this computer has some letters, so each printed as a box.", [missing])


def save(parent: QWidget, context: AppContext, name: str, make: Callable[[], tuple[bytes, str] | None]) -> None:
    """Ask where to export a file, suggesting `name`, and then make the file and write it.

    `make` returns the file's bytes and the letters that no font could draw, or None if the user cancelled.
    """
    path = dialogs.ask_save_path(parent, "Export", context.preferences.recent, name)
    if path and write(parent, path, make):
        context.message.emit(f"Exported {path.name}")


def write(parent: QWidget, path: Path, make: Callable[[], tuple[bytes, str] | None]) -> bool:
    """Make a file and write it to `path`. Return whether it was written."""
    try:
        check_export_target(path)
        result = make()
        if result:
            data, missing = result
            with show_waiting_writes(parent):
                write_export(path, data)
            _report_missing_letters(parent, missing)
    except FileError as error:
        dialogs.show_file_error(parent, "exported", error)
        return False
    return result is not None


def pdf_with_progress(parent: QWidget, printout: Printout, options: PrintOptions) -> tuple[bytes, str] | None:
    """Return a printout's PDF and the letters that no font could draw, or None if the user cancelled."""

    def draw(pages: Iterator[Page]) -> tuple[bytes, str]:
        return as_pdf(pages, options, printout.name, printout.character)

    return _draw_with_progress(parent, printout.pages(options), draw)


def export(parent: QWidget, context: AppContext, printout: Printout, options: PrintOptions) -> None:
    """Ask for a path, and export a printout there as a PDF."""
    name = safe_file_name(printout.name, " fillable.pdf" if options.fillable else ".pdf")
    save(parent, context, name, partial(pdf_with_progress, parent, printout, options))


def send_to_printer(
    parent: QWidget,
    context: AppContext,
    printout: Printout,
    options: PrintOptions,
    export_instead: Command | None = None,
) -> None:
    """Show the print dialog and print a printout.

    If the computer has no printer, offer to export a PDF, or to call `export_instead` if that is given.
    """
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo  # imported late: it is slow to load

    if not QPrinterInfo.availablePrinterNames():
        if dialogs.ask(parent, "This computer has no printer set up.", [], "Export a PDF"):
            (export_instead or partial(export, parent, context, printout, options))()
        return
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(page_size(options.paper))
    printer.setDocName(printout.name)
    if printout.character:
        # A full sheet goes on both sides of the paper. Cards are cut out, so they are printed on one side only.
        sides = QPrinter.DuplexMode
        printer.setDuplex(sides.DuplexNone if options.is_cards else sides.DuplexLongSide)
    if not APP_PICKS_PAGES:
        # Qt 6.7's dialog rejects every page range unless the printer has a range already. It still opens on "all".
        printer.setPageRanges(QPageRanges.fromString("1"))
    dialog = QPrintDialog(printer, parent)
    option = QPrintDialog.PrintDialogOption
    # "Print to file" is not offered, because it would bypass `safe_write`. Export PDF does that job.
    dialog.setOptions(option.PrintShowPageSize | option.PrintCollateCopies)
    dialog.setOption(option.PrintPageRange, APP_PICKS_PAGES)
    accepted = dialog.exec()
    dialog.setParent(None)
    if not accepted:
        return
    # Use the paper size from the dialog. With CUPS, the dialog starts on the printer's own size, whatever we set.
    paper = paper_of(printer.pageLayout().pageSize()) or options.paper
    pages = printout.pages(options._replace(paper=paper))
    ranges = printer.pageRanges()
    prints_all = not APP_PICKS_PAGES or ranges.isEmpty()

    def paint(counted_pages: Iterator[Page]) -> str:
        chosen = (page for number, page in enumerate(counted_pages, 1) if prints_all or ranges.contains(number))
        return paint_pages(printer, chosen)

    try:
        missing = _draw_with_progress(parent, pages, paint)
    except Refused as reason:
        dialogs.show_info(parent, "Nothing was printed.", [str(reason)])
        return
    if missing is None:
        printer.abort()
    else:
        context.message.emit(f"Sent {printout.name} to the printer")
        _report_missing_letters(parent, missing)
