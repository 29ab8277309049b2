"""What Qt cannot put in a PDF: bookmarks, fields, and the character itself. Import this late: pypdf is slow."""

import logging
from collections.abc import Sequence
from io import BytesIO
from typing import Any, Literal, NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.errors import DependencyError
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    Fit,
    FloatObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from davegui.storage.errors import Invalid

ATTACHMENT = "character.json"
_PRINTS = 4  # the flag of an annotation that is printed
_DIGIT, _MINUS, _CAPITAL = 0.556, 0.333, 0.72  # Helvetica's, for each point of type size

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it mends


class Spot(NamedTuple):
    """A bookmark. Places are in points from a page's top left."""

    title: str
    page: int
    y: float


class FormBox(NamedTuple):
    kind: Literal["number", "text", "tick"]
    name: str
    label: str  # for a tooltip and a screen reader
    value: str  # a tick that is off has none
    page: int
    x: float
    y: float
    width: float
    height: float


def _object(value: Any) -> PdfObject:
    """Python's values as a PDF's. A string that starts with a slash is a name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return _dictionary(value)
    if isinstance(value, list):
        return ArrayObject(map(_object, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value) if isinstance(value, int) else FloatObject(round(value, 2))


def _dictionary(values: dict[str, Any]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): _object(value) for key, value in values.items()})


def _bytes(writer: PdfWriter, creator: str) -> bytes:
    writer.add_metadata({"/Creator": creator})
    out = BytesIO()
    writer.write(out)
    return out.getvalue()


def with_bookmarks(pdf: bytes, spots: Sequence[Spot]) -> bytes:
    writer = PdfWriter(BytesIO(pdf))
    pages = list(writer.pages)
    for title, page, y in spots:
        writer.add_outline_item(title=title, page_number=pages[page], fit=Fit.xyz(0, pages[page].mediabox.height - y))
    writer.page_mode = "/UseOutlines"
    return _bytes(writer, "davegui")


def with_form(pdf: bytes, boxes: Sequence[FormBox], character: bytes | None) -> bytes:
    writer = PdfWriter(BytesIO(pdf))
    pages = list(writer.pages)
    helvetica = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    fonts = _object({"/Font": {"/Helv": writer._add_object(_object(helvetica))}})
    fields = []
    for box in boxes:
        page = pages[box.page]
        top = page.mediabox.height - box.y
        widget = {"/Type": "/Annot", "/Subtype": "/Widget", "/F": _PRINTS, "/T": box.name}
        place = {"/TU": TextStringObject(box.label), "/Rect": [box.x, top - box.height, box.x + box.width, top]}
        own = _tick(writer, box) if box.kind == "tick" else _text(writer, box, fonts)
        annotation = _dictionary(widget | place | own)
        fields.append(writer.add_annotation(page, annotation).indirect_reference)
    writer.root_object[NameObject("/AcroForm")] = _object({"/Fields": fields, "/DR": fonts, "/DA": "0 g /Helv 0 Tf"})
    if character:
        writer.add_attachment(ATTACHMENT, character)
    # Not the creator of a plain export, so that it is never taken for one, even with its fields flattened.
    return _bytes(writer, "davegui, fillable")


def _drawing(writer: PdfWriter, box: FormBox, operators: str, resources: PdfObject) -> IndirectObject:
    """A field's own picture. Readers differ in what they draw for a field that has none."""
    stream = DecodedStreamObject()
    stream.set_data(operators.encode())
    form = {"/Type": "/XObject", "/Subtype": "/Form", "/BBox": [0, 0, box.width, box.height], "/Resources": resources}
    stream.update(_dictionary(form))
    return writer._add_object(stream)


def _tick(writer: PdfWriter, box: FormBox) -> dict[str, Any]:
    near, far = box.width * 0.2, box.width * 0.8
    cross = f"1 J {box.width / 9:.2f} w {near:.2f} {near:.2f} m {far:.2f} {far:.2f} l "
    cross += f"{near:.2f} {far:.2f} m {far:.2f} {near:.2f} l S"
    looks = {name: _drawing(writer, box, look, DictionaryObject()) for name, look in (("/Yes", cross), ("/Off", ""))}
    state = "/Yes" if box.value else "/Off"
    # The caption is a cross as well, for the readers that draw their own tick.
    return {"/FT": "/Btn", "/V": state, "/AS": state, "/AP": {"/N": looks}, "/MK": {"/CA": "8"}}


def _text(writer: PdfWriter, box: FormBox, fonts: PdfObject) -> dict[str, Any]:
    """Only a number starts with a value."""
    width = sum(_MINUS if letter == "-" else _DIGIT for letter in box.value)
    size = round(min(box.height * 0.7, (box.width - 4) / max(width, _DIGIT)), 1)
    x, y = (box.width - width * size) / 2, (box.height - _CAPITAL * size) / 2
    style = f"0 g /Helv {size} Tf"
    drawn = f"/Tx BMC BT {style} {x:.2f} {y:.2f} Td ({box.value}) Tj ET EMC"
    look = {"/N": _drawing(writer, box, drawn, fonts)}
    return {"/FT": "/Tx", "/V": box.value, "/DA": style, "/Q": int(box.kind == "number"), "/AP": look}


def read_form(pdf: bytes) -> tuple[bytes, dict[str, str]]:
    """The character's file, and the text of each field by name. A tick that is off has none."""
    try:
        reader = PdfReader(BytesIO(pdf))
        if not reader.is_encrypted:
            return _contents(reader)
    except DependencyError:  # to try a cipher, pypdf wants a library that we do not ship
        pass
    except Invalid:
        raise
    except Exception:  # pypdf meets a damaged file with errors of every kind
        raise Invalid("this PDF is damaged, and cannot be read") from None
    raise Invalid("this PDF is encrypted; save it without a password and try again")


def _contents(reader: PdfReader) -> tuple[bytes, dict[str, str]]:
    attached = reader.attachments.get(ATTACHMENT)
    if not attached:
        raise Invalid(
            "this PDF holds no character. Only a character's fillable sheet does, "
            "and it loses it when it is printed to a new PDF"
        )
    # From the pages, since some programs keep the fields there and drop the form's own list of them.
    widgets = (each.get_object() for page in reader.pages for each in page.annotations or ())
    return attached[0], dict(_entry(widget) for widget in widgets if widget.get("/Subtype") == "/Widget")


def _entry(widget: DictionaryObject) -> tuple[str, str]:
    value = widget.get_inherited("/V", "")
    if widget.get_inherited("/FT") == "/Btn":
        value = "" if str(value).lstrip("/") in ("", "Off") else "Yes"
    return str(widget.get_inherited("/T", "")), value if isinstance(value, str) else ""
