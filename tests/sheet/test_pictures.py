import re
from io import BytesIO

import pdfplumber
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from davegui.rules.basics.entries import Boon
from davegui.rules.character.framing import Framing
from davegui.sheet import chat
from davegui.sheet.drawing.colours import ACCENTS
from tests.sheet.printed import LOOK, generated, marked, noise, plain, text_of

ON_THE_CARD = "name concept player Speciesname Gearname when Boonname Boongift Edgename Secretname Qualityname"


def opened(data):
    return Image.open(BytesIO(data))


def as_pdf_page(page, path):
    """Write the card as a PDF, so that its words can be read back, and return its page."""
    writer = QPdfWriter(str(path))
    writer.setResolution(72)
    writer.setPageSize(QPageSize(page.size, QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        page.paint(painter)
    return pdfplumber.open(BytesIO(path.read_bytes())).pages[0]


@pytest.mark.parametrize("filler", ["", "W" * 100])
def test_the_card_names_all_that_is_held_in_type_that_reads_on_a_phone(tmp_path, filler):
    character, words = marked(filler)
    page = as_pdf_page(chat.phone_card(replace(character, portrait=noise(90, 120)), LOOK), tmp_path / "card.pdf")
    found = set(re.findall(r"\w+", text_of(page)))
    assert [field for field in ON_THE_CARD.split() if words[field] not in found] == []
    assert words["notes"] not in found
    assert all(10 <= x["x0"] <= x["x1"] <= page.width - 8 and x["bottom"] < page.height for x in page.chars)
    assert min(x["size"] for x in page.chars if x["text"] == "Z") * 375 / page.width >= 13


def test_the_picture_is_1080_wide_and_never_endless():
    usual = opened(chat.card_png(generated(), LOOK)[0])
    assert (usual.format, usual.width, usual.height < 2400) == ("PNG", 1080, True)
    assert ImageChops.invert(usual.convert("RGB").crop((0, 800, 1080, 1000))).getbbox()
    hoarder = plain(boons=tuple(Boon(name=f"Trick {n}") for n in range(5000)), concept="long " * 5000)
    assert opened(chat.card_png(hoarder, LOOK)[0]).height < 3000


@pytest.mark.parametrize("size", [(300, 300), (60, 200), (500, 100)])
def test_a_token_is_the_portrait_in_a_ring_with_nothing_outside(size):
    portrait = BytesIO()
    Image.new("RGB", size, (0, 0, 255)).save(portrait, "PNG")
    token = opened(chat.token_png(plain(portrait=portrait.getvalue()), LOOK))
    assert token.size == (512, 512)
    assert {token.getpixel(at) for at in ((256, 256), (256, 40), (40, 256))} == {(0, 0, 255, 255)}
    assert "#" + bytes(token.getpixel((256, 10))[:3]).hex() == ACCENTS[LOOK.accent]
    assert {token.getpixel(at)[3] for at in ((60, 60), (450, 450), (0, 511))} == {0}


def test_a_token_shows_the_part_of_the_photo_that_is_framed():
    photo, portrait = Image.new("RGB", (100, 300), (0, 0, 255)), BytesIO()
    photo.paste((255, 0, 0), (0, 0, 100, 100))
    photo.save(portrait, "PNG")
    top, bottom = (
        opened(chat.token_png(plain(portrait=portrait.getvalue(), framing=Framing(y=y)), LOOK)) for y in (0, 100)
    )
    assert {top.getpixel((256, y)) for y in (30, 480)} == {(255, 0, 0, 255)}
    assert {bottom.getpixel((256, y)) for y in (30, 480)} == {(0, 0, 255, 255)}


def test_a_token_without_a_photo_shows_the_emblem():
    sword, skull = (opened(chat.token_png(plain(art=art), LOOK)) for art in ("broadsword", "death-skull"))
    assert sword.tobytes() != skull.tobytes()
    assert "#" + bytes(sword.getpixel((256, 40))[:3]).hex() == ACCENTS[LOOK.accent]
    assert (255, 255, 255, 255) in {colour for _, colour in sword.getcolors(100_000)}
