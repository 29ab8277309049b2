"""The Print button, with a printer that writes a file and a dialog that answers by itself."""

import pytest
from PySide6 import QtPrintSupport
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from davegui.views.printing import sending
from tests.builders import star, table_of
from tests.views.driver import pdf_pages


@pytest.fixture
def printer(monkeypatch, tmp_path):
    class Dialog(QPrintDialog):
        out = tmp_path / "printed.pdf"
        ranges = ""
        accepts = True

        def exec(self):
            Dialog.offered_ranges = self.testOption(QPrintDialog.PrintDialogOption.PrintPageRange)
            Dialog.began_with = self.printer().printRange().name, self.printer().pageRanges().isEmpty()
            self.printer().setOutputFileName(str(self.out))
            self.printer().setPageRanges(QPageRanges.fromString(self.ranges))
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
    monkeypatch.setattr(sending, "APP_PICKS_PAGES", by_app)
    panel.open(table_of(*(star(name=name) for name in ("Ann", "Bo", "Cy"))))
    panel.choose(panel.ui.what, "Players")
    printer.ranges = "2,5-6"
    panel.app.click(panel.ui.print)
    assert ([page.split()[0] for page in pdf_pages(printer.out)], printer.offered_ranges) == (names.split(), by_app)
    assert printer.began_with == ("AllPages", by_app)


def test_a_range_past_the_end_prints_no_empty_page(panel, printer, monkeypatch):
    monkeypatch.setattr(sending, "APP_PICKS_PAGES", True)
    panel.open(star())
    printer.ranges = "7"
    panel.app.click(panel.ui.print)
    assert (printer.out.exists(), "no such page" in panel.app.message()) == (False, True)


@pytest.mark.parametrize(("layout", "sides"), [("Compact", "DuplexLongSide"), ("Cards", "DuplexNone")])
def test_a_sheet_asks_for_both_sides_and_cards_for_one(panel, printer, monkeypatch, sample, layout, sides):
    asked = []
    monkeypatch.setattr(QPrinter, "setDuplex", lambda _, mode: asked.append(mode.name))
    panel.open(sample("fantasy"))
    panel.choose(panel.ui.sheet_layout, layout)
    panel.app.click(panel.ui.print)
    assert asked == [sides]
