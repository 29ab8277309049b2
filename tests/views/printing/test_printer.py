"""The Print button, with a printer that writes a file and a dialog that answers by itself."""

import pdfplumber
import pytest
from PySide6 import QtPrintSupport
from PySide6.QtGui import QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from davegui.views.printing import export_and_print
from tests.builders import star, table_of
from tests.views.driver import pdf_pages


@pytest.fixture
def printer(monkeypatch, tmp_path):
    class Dialog(QPrintDialog):
        """A stand-in for the Print dialog, which answers by itself and prints to a file."""

        out = tmp_path / "printed.pdf"
        ranges = ""
        accepts = True
        paper = None

        def exec(self):
            Dialog.offered_ranges = self.testOption(QPrintDialog.PrintDialogOption.PrintPageRange)
            Dialog.began_with = self.printer().printRange().name, self.printer().pageRanges().isEmpty()
            self.printer().setOutputFileName(str(self.out))
            self.printer().setPageRanges(QPageRanges.fromString(self.ranges))
            if self.paper:
                self.printer().setPageSize(QPageSize(QPageSize.PageSizeId[self.paper]))
            return self.accepts

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Desk"])
    monkeypatch.setattr(QtPrintSupport, "QPrintDialog", Dialog)
    return Dialog


def test_print_sends_both_sides_unless_it_is_cancelled(panel, printer):
    panel.open(star())
    printer.accepts = False
    panel.app.click(panel.ui.print)
    assert not printer.out.exists()
    printer.accepts = True
    panel.app.click(panel.ui.print)
    assert ["Page 1" in page for page in pdf_pages(printer.out)] == [True, False]


@pytest.mark.parametrize(("by_app", "names"), [(True, "Ann Cy Cy"), (False, "Ann Ann Bo Bo Cy Cy")])
def test_a_page_range_is_applied_once(panel, printer, monkeypatch, by_app, names):
    """CUPS picks the pages itself, so there it must be sent them all."""
    monkeypatch.setattr(export_and_print, "APP_PICKS_PAGES", by_app)
    panel.open(table_of(*(star(name=name) for name in ("Ann", "Bo", "Cy"))))
    panel.choose(panel.ui.what, "Players")
    printer.ranges = "2,5-6"
    panel.app.click(panel.ui.print)
    assert ([page.split()[0] for page in pdf_pages(printer.out)], printer.offered_ranges) == (names.split(), by_app)
    assert printer.began_with == ("AllPages", by_app)


def test_a_range_past_the_end_prints_no_empty_page(panel, printer, monkeypatch):
    monkeypatch.setattr(export_and_print, "APP_PICKS_PAGES", True)
    panel.open(star())
    printer.ranges = "7"
    panel.app.click(panel.ui.print)
    assert (printer.out.exists(), "no such page" in panel.app.message()) == (False, True)


@pytest.mark.parametrize(("layout", "sides"), [("Compact", "DuplexLongSide"), ("Cards", "DuplexNone")])
def test_a_sheet_asks_for_both_sides_and_cards_for_one(panel, printer, monkeypatch, sample, layout, sides):
    asked = []
    monkeypatch.setattr(QPrinter, "setDuplex", lambda _, mode: asked.append(mode.name))
    panel.after(lambda: (panel.app.open(sample("fantasy")), panel.app.press("F7")))  # it opens beside the dice
    panel.choose(panel.ui.sheet_layout, layout)
    panel.app.click(panel.ui.print)
    assert asked == [sides]


@pytest.mark.parametrize(("chosen", "loaded"), [("A4", "Letter"), ("Letter", "A4")])
def test_the_pages_are_laid_out_for_the_paper_that_the_dialog_ends_on(panel, printer, chosen, loaded):
    def places():
        panel.app.click(panel.ui.print)
        with pdfplumber.open(printer.out) as pdf:
            return [(round(letter["x0"]), round(letter["top"])) for letter in pdf.pages[0].chars]

    panel.open(star())
    panel.app.choose(panel.ui.paper, loaded)
    wanted = places()
    panel.app.choose(panel.ui.paper, chosen)
    assert places() != wanted
    printer.paper = loaded
    assert places() == wanted


def test_printing_says_that_it_is_done(panel, printer):
    said = []
    panel.app.context.message.connect(said.append)
    panel.open(star())
    panel.app.click(panel.ui.print)
    assert said == ["Sent Mara to the printer"]
