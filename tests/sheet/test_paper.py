import os
import subprocess
import sys

import pdfplumber
import pytest
from PySide6.QtCore import QLocale, QRectF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPalette
from PySide6.QtPrintSupport import QPrinter

from davegui.sheet import output
from davegui.sheet.die import draw_die
from davegui.sheet.documents import sheet
from tests.sheet.printed import generated, picture_of, plain, read, text_of


def printer_to(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    return printer


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_has_the_papers_size(paper, size):
    pages = read(sheet(plain(), paper) * 2, paper)
    assert [(page.width, page.height) for page in pages] == [size, size]


def test_a_printer_with_other_paper_gets_the_same_page_smaller(tmp_path):
    pages = sheet(generated(), "letter")
    output.paint_pages(printer_to(tmp_path / "out.pdf"), pages)
    with pdfplumber.open(tmp_path / "out.pdf") as file:
        (small,), (large,) = file.pages, read(pages, "letter")
        assert [x["text"].strip() for x in small.chars] == [x["text"].strip() for x in large.chars]
        assert all(0 < x["x0"] < x["x1"] < small.width and x["bottom"] < small.height for x in small.chars)


def test_cancelling_ends_the_painter(tmp_path):
    def cancelled():
        yield from sheet(plain(), "a4")
        raise InterruptedError

    printer = printer_to(tmp_path / "out.pdf")
    with pytest.raises(InterruptedError):
        output.paint_pages(printer, cancelled())
    assert not printer.paintingActive()


def test_the_theme_changes_nothing(qapp):
    light, before = picture_of(*sheet(generated(), "a4")), qapp.palette()
    qapp.setPalette(QPalette(QColor("#101010"), QColor("#101010")))
    try:
        assert picture_of(*sheet(generated(), "a4")) == light
    finally:
        qapp.setPalette(before)


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "letter"), ("fr_CA", "letter"), ("en_GB", "a4"), ("C", "a4")])
def test_the_paper_follows_the_territory(locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert output.local_paper() == paper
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
