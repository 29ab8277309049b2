"""Sending pages to a file or a printer, with progress that can be cancelled."""

import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

from PySide6.QtGui import QPageRanges
from PySide6.QtWidgets import QWidget

from davegui.exports import as_pdf
from davegui.models.session import Session
from davegui.rules.basics.values import Refused
from davegui.sheet.formats.paper import page_size, paint_pages, paper_of
from davegui.sheet.options import Options
from davegui.sheet.page import Page, Pages
from davegui.storage.errors import FileError
from davegui.storage.folders import file_name
from davegui.storage.safe_write import check_export_target, write_export
from davegui.views.files import dialogs
from davegui.views.files.progress import Cancelled, Tick, progress, waiting_in_sight
from davegui.views.printing.printouts import LAYING_OUT, Printout

T = TypeVar("T")

# Qt's dialog for CUPS has page ranges of its own, which the server applies. Elsewhere they are the app's to apply.
APP_PICKS_PAGES = sys.platform in ("win32", "darwin")


def _with_progress(parent: QWidget, pages: Pages, draw: Callable[[Iterator[Page]], T]) -> T | None:
    """What `draw` gave; None if it was cancelled."""

    def watched(tick: Tick) -> Iterator[Page]:
        number = 0
        for page in pages:
            if page:
                number += 1
                yield page
            tick(f"Page {number}…" if number else LAYING_OUT)

    try:
        with progress(parent, LAYING_OUT) as tick:
            return draw(watched(tick))
    except Cancelled:
        return None


def _report(parent: QWidget, missing: str) -> None:
    if missing:
        dialogs.tell(parent, "No font on this computer has some letters, so each printed as a box.", [missing])


def save(parent: QWidget, session: Session, name: str, make: Callable[[], tuple[bytes, str] | None]) -> None:
    """Asks where. `make` gives the file and the letters that no font has, or None if it was cancelled."""
    path = dialogs.ask_target(parent, "Export", session.preferences.recent, name)
    if path is None:
        return
    try:
        check_export_target(path)
        if made := make():
            data, missing = made
            with waiting_in_sight(parent):
                write_export(path, data)
            session.told.emit(f"Exported {path.name}")
            _report(parent, missing)
    except FileError as error:
        dialogs.complain(parent, "exported", error)


def export(parent: QWidget, session: Session, printout: Printout, options: Options) -> None:
    def draw(pages: Iterator[Page]) -> tuple[bytes, str]:
        return as_pdf(pages, options, printout.name, printout.character)

    name = file_name(printout.name, " fillable.pdf" if options.fillable else ".pdf")
    save(parent, session, name, lambda: _with_progress(parent, printout.pages(options), draw))


def print_out(parent: QWidget, session: Session, printout: Printout, options: Options) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo  # slow to load, and seldom wanted

    if not QPrinterInfo.availablePrinterNames():
        if dialogs.ask(parent, "This computer has no printer set up.", [], "Export a PDF"):
            export(parent, session, printout, options)
        return
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(page_size(options.paper))
    printer.setDocName(printout.name)
    if printout.character:  # a full sheet is one leaf, and cards must not be cut out of each other's backs
        sides = QPrinter.DuplexMode
        printer.setDuplex(sides.DuplexNone if options.layout == "cards" else sides.DuplexLongSide)
    if not APP_PICKS_PAGES:
        # Qt 6.7's dialog calls every list of pages invalid unless the printer has one already. It still opens on "all".
        printer.setPageRanges(QPageRanges.fromString("1"))
    dialog = QPrintDialog(printer, parent)
    offer = QPrintDialog.PrintDialogOption
    # Export PDF is the way to a file, since it goes through the safe write.
    dialog.setOptions(offer.PrintShowPageSize | offer.PrintCollateCopies)
    dialog.setOption(offer.PrintPageRange, APP_PICKS_PAGES)
    accepted = dialog.exec()
    dialog.setParent(None)
    if not accepted:
        return
    # The dialog has the last word on paper, and for CUPS it starts on the printer's own, whatever it was given.
    paper = paper_of(printer.pageLayout().pageSize()) or options.paper
    pages = printout.pages(options._replace(paper=paper))
    ranges = printer.pageRanges()
    every = not APP_PICKS_PAGES or ranges.isEmpty()

    def paint(watched: Iterator[Page]) -> str:
        return paint_pages(printer, (page for n, page in enumerate(watched, 1) if every or ranges.contains(n)))

    try:
        missing = _with_progress(parent, pages, paint)
    except Refused as reason:
        dialogs.tell(parent, "Nothing was printed.", [str(reason)])
        return
    if missing is None:
        printer.abort()
    else:
        session.told.emit(f"Sent {printout.name} to the printer")
        _report(parent, missing)
