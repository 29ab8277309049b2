"""What can be printed, and sending it to a PDF or a printer with progress that can be cancelled."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QProgressDialog, QWidget

from davegui.models.documents.document import Document
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.sheet import documents, output
from davegui.sheet.page import Page, Paper
from davegui.storage.errors import FileError
from davegui.storage.folders import file_name
from davegui.storage.formats import Saved, default_setting
from davegui.storage.safe_write import check_pdf_target, write_pdf
from davegui.views.files import dialogs

PrintoutKind = Literal["cast", "stars", "sheet", "blank", "rules"]


class Printout(NamedTuple):
    label: str
    name: str  # for the file
    pages: Callable[[], Iterable[Page]]


class _Cancelled(Exception):
    pass


def paper_of(session: Session) -> Paper:
    return session.preferences.paper or output.local_paper()


def printouts(session: Session, doc: Document[Saved] | None) -> dict[PrintoutKind, Printout]:
    value, c = doc.value if doc else default_setting(), session.character
    paper, current, title = paper_of(session), session.preferences.current_trackers, title_of(value)
    found: dict[PrintoutKind, Printout] = {}
    if isinstance(value, Table):
        stars = [member for member in value.cast if member.rank == "star"]
        found["cast"] = Printout("Cast sheet", title, lambda: documents.cast_pages(value, paper, current))
        if stars:
            every = lambda: (page for star in stars for page in documents.sheet(star, paper, current))  # noqa: E731
            found["stars"] = Printout("Every Star's sheet", f"{title} Stars", every)
    if isinstance(c, Character):
        found["sheet"] = Printout("Character sheet", c.title, lambda: documents.sheet(c, paper, current))
    found["blank"] = Printout("Blank sheet", "Blank sheet", lambda: documents.blank_sheet(value.rules, paper))
    campaign = value.setting if isinstance(value, Character) else title
    found["rules"] = Printout(
        "Rules reference", f"{campaign} rules", lambda: documents.rules_reference(value.rules, campaign, paper)
    )
    return found


def _run(parent: QWidget, printout: Printout, draw: Callable[[Iterator[Page]], Any]) -> tuple[Any, str] | None:
    """What `draw` gave, and the letters that no font has; None if it was cancelled."""
    progress = QProgressDialog("Laying out the pages…", "Cancel", 0, 0, parent)
    progress.setWindowTitle("davegui")
    progress.setWindowModality(Qt.WindowModality.WindowModal)
    progress.setMinimumDuration(300)
    progress.setValue(0)
    drawn: list[Page] = []

    def pages() -> Iterator[Page]:
        for page in printout.pages():
            drawn.append(page)
            yield page
            progress.setLabelText(f"Page {len(drawn)}…")
            # Until the dialog is up and modal, clicks and keys must wait: they could close this very document.
            flag = QEventLoop.ProcessEventsFlag
            QCoreApplication.processEvents(flag.AllEvents if progress.isVisible() else flag.ExcludeUserInputEvents)
            if progress.wasCanceled():
                raise _Cancelled

    try:
        return draw(pages()), output.missing_letters(drawn)
    except _Cancelled:
        return None
    finally:
        progress.reset()
        progress.deleteLater()


def _report(parent: QWidget, missing: str) -> None:
    if missing:
        dialogs.tell(parent, "No font on this computer has some letters, so each printed as a box.", [missing])


def export(parent: QWidget, session: Session, printout: Printout) -> None:
    path = dialogs.ask_target(parent, "Export PDF", session.preferences.recent, file_name(printout.name, ".pdf"))
    if path is None:
        return
    try:
        check_pdf_target(path)
        if done := _run(parent, printout, lambda pages: output.pdf(pages, paper_of(session))):
            write_pdf(path, done[0])
            session.told.emit(f"Exported {path.name}")
            _report(parent, done[1])
    except FileError as error:
        dialogs.complain(parent, "exported", error)


def print_out(parent: QWidget, session: Session, printout: Printout) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo  # slow to load, and seldom wanted

    if not QPrinterInfo.availablePrinterNames():
        if dialogs.ask(parent, "This computer has no printer set up.", [], "Export a PDF"):
            export(parent, session, printout)
        return
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    size = QPageSize.PageSizeId.A4 if paper_of(session) == "a4" else QPageSize.PageSizeId.Letter
    printer.setPageSize(QPageSize(size))
    printer.setFullPage(True)  # the pages have margins of their own
    printer.setDocName(printout.name)
    dialog = QPrintDialog(printer, parent)
    # Export PDF is the way to a file, since it goes through the safe write.
    dialog.setOptions(
        QPrintDialog.PrintDialogOption.PrintShowPageSize | QPrintDialog.PrintDialogOption.PrintCollateCopies
    )
    accepted = dialog.exec()
    dialog.setParent(None)
    if not accepted:
        return
    try:
        if done := _run(parent, printout, lambda pages: output.paint_pages(printer, pages)):
            _report(parent, done[1])
        else:
            printer.abort()
    except Refused as reason:
        dialogs.tell(parent, "The printer did not take the job.", [str(reason)])
