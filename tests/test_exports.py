"""PDFs as other programs see them: titles, bookmarks, fields, and the way back from a filled-in sheet."""

import json
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText
from PySide6.QtCore import QRectF

from davegui import exports
from davegui.rules.basics.effects import Change
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.building.review import review
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Purchase, Spares, Wish
from davegui.rules.character.character import Character, PlayState
from davegui.rules.exchange.filled_sheet import filled_character
from davegui.rules.play.fillable_sheet import sheet_numbers
from davegui.sheet import chat, documents
from davegui.sheet.options import PrintOptions
from davegui.storage.errors import FileError
from davegui.storage.fillable_pdf import load_sheet
from davegui.storage.formats import encode
from davegui.storage.json_to_values import file_keys
from davegui.storage.safe_write import check_export_target
from tests.builders import star, table_of, unwritten
from tests.sheet.printed import ALL_ON, LOOK, SETTING, SHEETS, generated, noise
from tests.storage.pdf_filler import filled_in, widgets

pytestmark = pytest.mark.usefixtures("qapp")
PATH = Path("sheet.pdf")
HURT = star(
    play=PlayState(energy_lost=12, wounds=1, spark_spent=2, exhaustion=1, contamination=7, hours_exposed=4),
    gear=(Gear(name="Ration", use="ration", quantity=6),),
    xp=9,
)


def pdf_of(*cast, **choices):
    options = PrintOptions(**choices)
    pages = [page for character in cast for page in documents.character_sheet(character, options, SETTING)]
    return exports.as_pdf(pages, options, cast[0].title, cast[0])[0]


def fillable(character=HURT, **choices):
    return pdf_of(character, fillable=True, **choices)


def rewritten(data, change):
    writer, out = PdfWriter(BytesIO(data)), BytesIO()
    change(writer)
    writer.write(out)
    return out.getvalue()


def reopened(data):
    """Return the character that a sheet gives back, and the notice about its unreadable fields."""
    return filled_character(load_sheet(PATH, data))


def outline(data):
    return [(mark.get_title(), mark.get_dest().get_index()) for mark in pypdfium2.PdfDocument(data).get_toc()]


@pytest.mark.parametrize("choices", [{}, {"fillable": True}])
def test_a_pdf_has_a_title(choices):
    data = pdf_of(star(name="Żaneta (the) \\ 龍"), **choices)
    assert pypdfium2.PdfDocument(data).get_metadata_value("Title") == "Żaneta (the) \\ 龍"
    assert outline(data) == []


@pytest.mark.parametrize(("layout", "second"), [("full", 2), ("compact", 1), ("cards", 1)])
def test_several_characters_get_a_bookmark_each(layout, second):
    data = pdf_of(*(star(name=name, boons=(Boon(name="Trick"),)) for name in ("Ann", "/Rect 龍")), layout=layout)
    assert outline(data) == [("Ann", 0), ("/Rect 龍", second)]
    assert PdfReader(BytesIO(data)).metadata.title == "Ann"


def test_a_cast_sheet_has_a_bookmark_for_each_card():
    pages = documents.cast_sheet(table_of(star(name="Ann"), star(name="Bo")), PrintOptions(), LOOK)
    assert [title for title, _ in outline(exports.as_pdf(pages, PrintOptions(), "")[0])] == [
        "Unnamed Table",
        "Ann",
        "Bo",
    ]


@pytest.mark.parametrize("layout", SHEETS)
def test_the_fields_start_at_todays_values(layout):
    values = {name: widget["/V"] for name, (_, widget) in widgets(fillable(layout=layout)).items()}
    numbers = {"energy": "48", "money": "1000", "xp_earned": "9", "rations": "6", "contamination": "7"}
    ticks = dict.fromkeys(("wound_1", "spark_spent_1", "spark_spent_2", "exhaustion_1"), "/Yes")
    assert {name: value for name, value in values.items() if value not in ("", "/Off")} == {
        **numbers,
        **ticks,
        "hours_exposed": "4",
    }
    assert {"wound_3", "spark_spent_5", "note_1"} <= set(values)
    assert set(PdfReader(BytesIO(fillable(layout=layout))).get_fields()) == set(values)


@pytest.mark.parametrize("blank", [False, True])
def test_fields_are_named_once_and_lie_apart_and_over_no_print(blank):
    options = PrintOptions(fillable=True)
    pages = documents.blank_sheet(ALL_ON, options, LOOK) if blank else documents.character_sheet(HURT, options, SETTING)
    data = exports.as_pdf(pages, options, "")[0]
    found = widgets(data)
    assert len(found) == sum(len(page.slots) for page in pages) > 30
    assert {"energy", "money", "wound_1", "spark_spent_1", "note_1", "rations", "contamination"} <= set(found)
    assert ({"name", "vigor", "boon_1", "energy_max"} <= set(found)) == blank
    document, places = pypdfium2.PdfDocument(data), []
    for number, widget in found.values():
        left, bottom, right, top = widget["/Rect"]
        assert not document[number].get_textpage().get_text_bounded(left, bottom, right, top).strip(), widget["/T"]
        places.append(QRectF(left, bottom + 1000 * number, right - left, top - bottom))
    assert not [pair for pair in combinations(places, 2) if pair[0].intersects(pair[1])]


@pytest.mark.parametrize("forms", [True, False], ids=["as a form", "from each field's own picture"])
def test_a_reader_draws_what_the_fields_hold(forms):
    def drawn(data):
        document = pypdfium2.PdfDocument(data)
        if forms:
            document.init_forms()
        else:
            pypdfium2.raw.FPDFPage_Flatten(document[0], pypdfium2.raw.FLAT_PRINT)
        return document[0].render(scale=2).to_pil()

    fresh = fillable(replace(HURT, play=PlayState()))
    changed = ImageChops.difference(drawn(fresh), drawn(fillable()))
    places = {name: widget["/Rect"] for name, (number, widget) in widgets(fresh).items() if not number}
    boxes = {name: (2 * r[0], 2 * (842 - r[3]), 2 * r[2], 2 * (842 - r[1])) for name, r in places.items()}
    marked = {name for name, box in boxes.items() if changed.crop(box).getbbox()}
    ticks = {"wound_1", "spark_spent_1", "spark_spent_2", "exhaustion_1"}
    assert marked == ticks | {"energy", "contamination", "hours_exposed"}


@pytest.mark.parametrize("layout", SHEETS)
def test_an_untouched_sheet_gives_the_character_back(layout):
    character = replace(generated(rules=ALL_ON), play=HURT.play, notes="Owes money.", portrait=noise(64, 64, "JPEG"))
    back, notice = reopened(fillable(character, layout=layout))
    assert (unwritten(back), notice) == (unwritten(character), "")


def test_a_sheet_filled_in_by_another_program_opens_with_its_values():
    data = filled_in(
        fillable(),
        energy="21",
        money="1,250",
        xp_earned="12",
        wound_3=True,
        spark_spent_1=True,
        exhaustion_2=True,
        rations="2",
        hours_exposed="0",
        contamination="13",
        note_2="Met Zoë at the dam",
        note_10="Owes her",
        gear_1="Rope",
        condition_1="Limping",
    )
    character, notice = reopened(data)
    assert {name: count.now for name, count in sheet_numbers(character).items()} == {
        "energy": 21,
        "money": 1250,
        "xp_earned": 12,
        "wound": 2,
        "spark_spent": 1,
        "exhaustion": 2,
        "rations": 2,
        "hours_exposed": 0,
        "contamination": 13,
    }
    assert character.notes.splitlines() == ["Met Zoë at the dam", "Owes her", "Condition: Limping", "Gear: Rope"]
    assert notice == ""


def test_a_field_that_holds_lots_is_named_and_the_rest_loads():
    character, notice = reopened(filled_in(fillable(), energy="lots", money="5"))
    assert notice.splitlines() == [
        "The Energy field holds “lots”, which is not a whole number, so it is left as it was."
    ]
    assert (figures.energy(character), figures.money(character)) == (48, 5)


def test_a_track_too_long_for_ticks_is_a_number_and_comes_back():
    giant = star(boons=(Boon(name="Vast", effects=(Change(number="wounds", by=500),)),))
    assert reopened(filled_in(fillable(giant), wound="77"))[0].play.wounds == 77


def test_only_the_fillable_sheet_holds_the_character_and_it_says_so():
    for data, holds in ((fillable(), True), (pdf_of(HURT), False), (pdf_of(HURT, HURT), False)):
        document = pypdfium2.PdfDocument(data)
        assert (document.count_attachments(), bool(widgets(data))) == (holds, holds)
        assert ("holds the character" in document[0].get_textpage().get_text_range()) == holds


def test_what_is_left_off_the_pages_is_left_out_of_every_export():
    character = star(
        notes="SECRET notes",
        spares=Spares(boons=(Boon(name="SECRET spare"),)),
        wishes=(Wish(item="SECRET wish"),),
        awards=(Award(30, "SECRET award", "SECRET date"),),
        purchases=(Purchase(3, "SECRET purchase", "SECRET date", language="Elvish"),),
        gear=(Gear(name="SECRET flask", quantity=0),),
        portrait=noise(64, 64),
    )
    data = fillable(character, notes=False, ink_saver=True)
    document = pypdfium2.PdfDocument(data)
    carried = bytes(document.get_attachment(0).get_data()).decode()
    texts = [page.get_textpage().get_text_range() for page in document]
    texts += [chat.character_markdown(character, PrintOptions(notes=False), short, SETTING) for short in (False, True)]
    assert not [text for text in (carried, *texts) if "SECRET" in text]
    assert json.loads(carried)["portrait"] == ""
    assert review(reopened(data)[0]) == review(character)


def test_each_key_of_a_character_is_known_to_be_public_or_private():
    """A new one must be listed here, and if it is private, taken out by `for_paper`."""
    public = "id name player concept rank directors setting setting_id permission species species_boons species_edges"
    public += " stats boons edges craft secrets languages money_change play own_rules rules finished"
    public += " art framing types incorporeal terminal extra_energy extra_wounds"
    sifted = "awards purchases gear spares wishes notes seat portrait journal companions exchange payments returned_by"
    sifted += " copy_of directors_notes"
    assert set(file_keys(Character)) == {*public.split(), *sifted.split()}


def attaching(data):
    return rewritten(pdf_of(HURT), lambda writer: writer.add_attachment("character.json", data))


def foreign():
    out = BytesIO()
    Image.new("RGB", (9, 9)).save(out, "PDF")
    return out.getvalue()


def commented():
    """As most readers save it: the export whole, and the comment after it."""
    writer, out = PdfWriter(BytesIO(pdf_of(HURT)), incremental=True), BytesIO()
    writer.add_annotation(0, FreeText(text="Owes me", rect=(0, 0, 90, 20)))
    writer.write(out)
    return out.getvalue()


def bomb():
    def change(writer):
        stream = writer.add_attachment("character.json", b" " * 200_000_000)._embedded_file
        writer._replace_object(stream.indirect_reference, stream.flate_encode(1))

    return rewritten(pdf_of(HURT), change)


REFUSALS = {
    "no PDF": (lambda: b"{}", "not a PDF"),
    "foreign": (foreign, "holds no character"),
    "plain": (lambda: pdf_of(HURT), "holds no character"),
    "password": (lambda: rewritten(fillable(), lambda w: w.encrypt("x", algorithm="AES-128")), "encrypted"),
    "locked": (lambda: rewritten(fillable(), lambda w: w.encrypt("", "owner")), "encrypted"),
    "cut short": (lambda: fillable()[:30_000], "damaged"),
    "no end": (lambda: b"%PDF-1.7" + b"\na" * 5_000_000, "damaged: it stops short"),
    "nothing between": (lambda: b"%PDF-1.7\n%%EOF", "damaged"),
    "oversized": (lambda: fillable() + bytes(17_000_000), "over 16 MB"),
    "unpacks to 200 MB": (bomb, "damaged|too large"),
    "not JSON": (lambda: attaching(b"{oops"), "the character inside this PDF cannot be read: at line 1"),
    "newer": (lambda: attaching(b'{"format": "dave-character", "version": 99}'), "update the app"),
    "a Table": (lambda: attaching(encode(table_of(HURT))), "not a character"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_any_other_pdf_is_refused_with_its_cause(case, capfd):
    make, cause = REFUSALS[case]
    with pytest.raises(FileError, match=cause):
        load_sheet(PATH, make())
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("make", "replaced"),
    [
        (lambda: pdf_of(HURT), True),
        (lambda: pdf_of(HURT, star(name="Bo")), True),
        (lambda: b"", True),
        (fillable, False),
        (lambda: filled_in(fillable(), energy="1"), False),
        (lambda: rewritten(fillable(), lambda writer: writer.remove_annotations(None)), False),
        (commented, False),
        (foreign, False),
    ],
    ids=["plain", "bookmarked", "empty", "fillable", "filled", "flattened", "written on", "foreign"],
)
def test_only_a_plain_export_that_nobody_wrote_on_may_be_replaced(tmp_path, make, replaced):
    path = tmp_path / "out.pdf"
    path.write_bytes(make())
    try:
        check_export_target(path)
    except FileError as error:
        assert (replaced, "choose another name" in str(error)) == (False, True)
    else:
        assert replaced
