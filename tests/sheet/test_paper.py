import os
import subprocess
import sys

import pdfplumber
import pypdfium2
import pytest
from PIL import ImageChops
from PySide6.QtCore import QLocale, QMarginsF, QRectF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPageSize, QPainter, QPalette
from PySide6.QtPrintSupport import QPrinter

from davegui.sheet.die import draw_die
from davegui.sheet.formats.paper import local_paper, paint_pages
from tests.sheet.printed import generated, pictures_of, plain, read, sheet, text_of


def printer_to(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    return printer


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_has_the_papers_size(paper, size):
    pages = read(sheet(plain(), paper), paper)
    assert [(page.width, page.height) for page in pages] == [size, size]


def test_a_printer_with_other_paper_gets_the_same_page_smaller(tmp_path):
    pages = sheet(generated(), "letter", layout="compact")
    paint_pages(printer_to(tmp_path / "out.pdf"), pages)
    with pdfplumber.open(tmp_path / "out.pdf") as file:
        (small,), (large,) = file.pages, read(pages, "letter")
        assert [x["text"].strip() for x in small.chars] == [x["text"].strip() for x in large.chars]
        assert all(0 < x["x0"] < x["x1"] < small.width and x["bottom"] < small.height for x in small.chars)


def inked(path):
    """Return the left, top, right and bottom edges of the ink on the first page, in points."""
    image = pypdfium2.PdfDocument(path)[0].render(scale=2).to_pil()
    return [edge / 2 for edge in ImageChops.invert(image).getbbox()]


@pytest.mark.parametrize("full_page", [True, False])
@pytest.mark.parametrize("margins", [(0, 0, 0, 0), (18, 36, 18, 36), (10, 10, 10, 70), (90, 10, 10, 10)])
def test_a_printers_own_margins_are_kept_and_shrink_the_page_only_if_they_must(tmp_path, margins, full_page):
    printer = printer_to(tmp_path / "out.pdf")
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setPageMargins(QMarginsF(*margins), QPageLayout.Unit.Point)
    printer.setFullPage(full_page)
    paint_pages(printer, sheet(generated(), "letter"))
    left, top, right, bottom = inked(tmp_path / "out.pdf")
    clear = (left, top, 612 - right, 792 - bottom)
    assert all(room >= max(36, margin) for room, margin in zip(clear, margins, strict=True))
    assert (right - left >= 538) == (max(margins) <= 36)


def test_cancelling_ends_the_painter(tmp_path):
    def cancelled():
        yield from sheet(plain(), "a4")
        raise InterruptedError

    printer = printer_to(tmp_path / "out.pdf")
    with pytest.raises(InterruptedError):
        paint_pages(printer, cancelled())
    assert not printer.paintingActive()


def test_the_theme_changes_nothing(qapp):
    light, before = pictures_of(sheet(generated(), "a4")), qapp.palette()
    qapp.setPalette(QPalette(QColor("#101010"), QColor("#101010")))
    try:
        assert pictures_of(sheet(generated(), "a4")) == light
    finally:
        qapp.setPalette(before)


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "letter"), ("fr_CA", "letter"), ("en_GB", "a4"), ("C", "a4")])
def test_the_paper_follows_the_territory(locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert local_paper() == paper
    finally:
        QLocale.setDefault(before)


def test_export_needs_no_display(tmp_path, cases):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "davegui", "export", cases / "typed-by-hand.json", "-o", tmp_path / "out.pdf"]
    done = subprocess.run(command, env=environment | {"QT_QPA_PLATFORM": "xcb"}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    with pdfplumber.open(tmp_path / "out.pdf") as file:
        assert "Vigor" in text_of(*file.pages)


@pytest.mark.parametrize("face", range(7))
def test_a_die_has_as_many_pips_as_its_face(face):
    image = QImage(100, 100, QImage.Format.Format_RGB32)
    painter = QPainter(image)
    draw_die(painter, QRectF(0, 0, 100, 100), face, QColor("white"), QColor("red"), QColor("black"))
    painter.end()
    assert sum(image.pixelColor(x, y) == QColor("red") for x in (25, 50, 75) for y in (25, 50, 75)) == face
