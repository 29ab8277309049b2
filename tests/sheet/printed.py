"""Makes characters to print, and reads printed pages back as a PDF reader sees them."""

from io import BytesIO
from random import Random

import pdfplumber
from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter

from davegui.rules.basics.effects import Ability, Knack, Power
from davegui.rules.basics.entries import Boon, Edge, Gear, Quality, Secret, Species, Strangecraft
from davegui.rules.building.random_characters import random_character
from davegui.rules.character.build import Award, Purchase
from davegui.rules.character.character import Character
from davegui.rules.setting.sheet_look import Look
from davegui.sheet import documents
from davegui.sheet.formats.paper import pdf_bytes
from davegui.sheet.options import PrintOptions
from davegui.storage.formats import default_setting
from davegui.storage.json_to_values import with_keys

PAPERS = ("a4", "letter")
RULES = default_setting().rules
ALL_ON = replace(RULES, trademark_items=True, survival=True, contamination=True)
ALL_OFF = replace(RULES, trademark_items=False, survival=False, contamination=False)
LOOK = Look("teal", "anchor")
SETTING = replace(default_setting(), look=LOOK)
LAYOUTS = ("full", "compact", "cards")
SHEETS = ("full", "compact")
BLOOD = Edge(name="Blood", second="Deeper still.", effects=(Power(mechanic="strangecraft"),))
HEADINGS = {
    "Story",
    "Abilities",
    "Attacks",
    "Knack when…",
    "Boons",
    "Edges",
    "Species",
    "Strangecraft",
    "Trademark Items",
    "Gear",
    "Notes",
}


def plain(**fields):
    """Return a character who has only a name and the given fields."""
    return with_keys(Character(name="Mara Voss", rules=RULES), fields)


def generated(seed=1, rank="star", rules=None):
    """Return a random character, which is the same for the same seed."""
    return random_character(default_setting(), rank, Random(seed), rules)


def filled(word):
    """Return a character with `word(field)` in every printable field."""

    def entry(made, *fields, **others):
        return made(**{field: word(f"{made.__name__}{field}") for field in ("name", "text", *fields)}, **others)

    edge = entry(Edge, "drawback", "second", "choice", grade_names=("", word("Edgegrade")), effects=BLOOD.effects)
    return plain(
        **{field: word(field) for field in ("name", "player", "concept", "setting", "notes")},
        rules=replace(ALL_ON, currency=word("currency")),
        species=entry(Species, "drawback"),
        species_boons=(Boon(name=word("Boongift"), text=word("Boongifttext")),),
        boons=(entry(Boon, "choice", stat="vigor", effects=(Knack(when=word("when")), Ability(word("feat"), 1))),),
        edges=(edge, edge),
        craft=entry(Strangecraft, "weakness"),
        secrets=(entry(Secret, "stronger", cost=4),),
        languages=(word("language"),),
        awards=(Award(40),),
        purchases=(Purchase(language=word("learnt")), Purchase(boon=Boon(name=word("Boonbought")))),
        gear=(
            entry(Gear, "base", kind="weapon", qualities=(entry(Quality, "choice"),)),
            Gear(name=word("rope"), text=word("ropetext")),
        ),
    )


def marked(filler=""):
    """Return a character with a unique word after `filler` in every field, and a dict of those words by field."""
    words = {}
    return filled(lambda field: f"{filler} {words.setdefault(field, f'Zq{len(words)}x')}".strip()), words


def sheet(character, paper="a4", look=LOOK, **options):
    """Return the pages of the character's sheet."""
    return documents.character_sheet(character, PrintOptions(paper, **options), replace(SETTING, look=look))


def pictures_of(pages):
    return [picture_of(page) for page in pages]


def read(pages, paper="a4"):
    """Write the pages as a PDF, and return them as pdfplumber reads them."""
    return pdfplumber.open(BytesIO(pdf_bytes(pages, paper, ""))).pages


def text_of(*pages):
    """Return the text of pdfplumber pages in the order in which it was drawn, which keeps the columns apart."""
    words = (word for page in pages for word in page.extract_words(use_text_flow=True, x_tolerance=1))
    return " ".join(word["text"] for word in words)


def printed(pages):
    """Write the pages as a PDF, and return the text that it holds."""
    return text_of(*read(pages))


def picture_of(page, scale=1):
    """Return the page painted into an image."""
    image = QImage((page.size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill("white")
    painter = QPainter(image)
    painter.scale(scale, scale)
    page.paint(painter)
    painter.end()
    return image


def noise(width, height, kind="PNG"):
    """Return an image file of random pixels, which is the picture that compresses worst."""
    data = Random(1).randbytes(width * height * 4)
    buffer = QBuffer()
    QImage(data, width, height, QImage.Format.Format_RGBX8888).save(buffer, kind)
    return bytes(buffer.data().data())


def assert_sound(page):
    """Assert that a pdfplumber page is laid out well.

    No text may be outside the printable area, too small to read or on top of other text, and every heading must have
    something under it.
    """
    letters = [letter for letter in page.chars if letter["text"].strip()]
    for letter in letters:
        assert 35.5 <= letter["x0"] <= letter["x1"] <= page.width - 35.5, letter
        assert 33 <= letter["top"] <= letter["bottom"] <= page.height - 35.5, letter
        assert letter["size"] >= 6.45, letter
    words = page.extract_words(use_text_flow=True, x_tolerance=1, keep_blank_chars=True, extra_attrs=["fontname"])
    words = sorted((word for word in words if word["text"].strip()), key=lambda word: word["top"])
    for place, word in enumerate(words):
        for other in words[place + 1 :]:
            if other["top"] > word["bottom"] - 1.5:
                break
            assert min(word["x1"], other["x1"]) - max(word["x0"], other["x0"]) < 2.5, (word, other)
    for word in words:
        if "Alegreya" in word["fontname"] and word["text"] in HEADINGS:
            under = [w for w in words if 0 < w["top"] - word["top"] < 34 and 0 <= w["x0"] - word["x0"] < 170]
            pencil = [line for line in page.lines if 12 < line["top"] - word["bottom"] < 24]
            assert pencil or [w for w in under if "unofficial" not in w["text"]], word
