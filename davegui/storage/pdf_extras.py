"""Adding what Qt cannot write to a PDF (bookmarks, form fields and the attached character), and reading a form back.

Import this module only when it is needed, because pypdf is slow to import.
"""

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

from davegui.storage.errors import InvalidContent

ATTACHMENT = "character.json"
_PRINT_FLAG = 4  # an annotation with this flag appears in print
_DIGIT_WIDTH, _MINUS_WIDTH, _CAPITAL_HEIGHT = 0.556, 0.333, 0.72  # in Helvetica, per point of font size

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # pypdf warns about every flaw that it repairs


class PdfBookmark(NamedTuple):
    """A bookmark to add to a PDF. `y` is measured in points from the top of the page."""

    title: str
    page: int
    y: float


class FormField(NamedTuple):
    """A fillable field to add to a PDF. Its position is measured in points from the top left of the page."""

    kind: Literal["number", "text", "tick"]
    name: str
    label: str  # shown as a tooltip and read by screen readers
    value: str  # empty for a tick box that is not ticked
    page: int
    x: float
    y: float
    width: float
    height: float


def _pdf_object(value: Any) -> PdfObject:
    """Convert a Python value to a PDF object. A string that starts with a slash becomes a PDF name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return _pdf_dictionary(value)
    if isinstance(value, list):
        return ArrayObject(map(_pdf_object, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value) if isinstance(value, int) else FloatObject(round(value, 2))


def _pdf_dictionary(values: dict[str, Any]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): _pdf_object(value) for key, value in values.items()})


def _to_bytes(writer: PdfWriter, creator: str) -> bytes:
    """Record the creator in the PDF's metadata, and return the finished PDF."""
    writer.add_metadata({"/Creator": creator})
    out = BytesIO()
    writer.write(out)
    return out.getvalue()


def with_bookmarks(pdf: bytes, bookmarks: Sequence[PdfBookmark]) -> bytes:
    """Return the PDF with the bookmarks added, set to show them when it opens."""
    writer = PdfWriter(BytesIO(pdf))
    pages = list(writer.pages)
    for title, page, y in bookmarks:
        writer.add_outline_item(title=title, page_number=pages[page], fit=Fit.xyz(0, pages[page].mediabox.height - y))
    writer.page_mode = "/UseOutlines"
    return _to_bytes(writer, "davegui")


def with_form(pdf: bytes, boxes: Sequence[FormField], character: bytes | None) -> bytes:
    """Return the PDF with the fillable fields added, and with the character's file attached if one is given."""
    writer = PdfWriter(BytesIO(pdf))
    pages = list(writer.pages)
    helvetica = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    fonts = _pdf_object({"/Font": {"/Helv": writer._add_object(_pdf_object(helvetica))}})
    fields = []
    for box in boxes:
        page = pages[box.page]
        top = page.mediabox.height - box.y
        widget = {"/Type": "/Annot", "/Subtype": "/Widget", "/F": _PRINT_FLAG, "/T": box.name}
        place = {"/TU": TextStringObject(box.label), "/Rect": [box.x, top - box.height, box.x + box.width, top]}
        type_keys = _tick_box_keys(writer, box) if box.kind == "tick" else _text_field_keys(writer, box, fonts)
        annotation = _pdf_dictionary(widget | place | type_keys)
        fields.append(writer.add_annotation(page, annotation).indirect_reference)
    writer.root_object[NameObject("/AcroForm")] = _pdf_object(
        {"/Fields": fields, "/DR": fonts, "/DA": "0 g /Helv 0 Tf"}
    )
    if character:
        writer.add_attachment(ATTACHMENT, character)
    # A plain export names another creator, so this PDF is never mistaken for one, even if its fields are flattened.
    return _to_bytes(writer, "davegui, fillable")


def _appearance(writer: PdfWriter, box: FormField, operators: str, resources: PdfObject) -> IndirectObject:
    """Add a drawing of a field to the PDF, and return a reference to the drawing.

    Every field gets a drawing, because PDF viewers differ in what they show for a field without one.
    """
    stream = DecodedStreamObject()
    stream.set_data(operators.encode())
    form = {"/Type": "/XObject", "/Subtype": "/Form", "/BBox": [0, 0, box.width, box.height], "/Resources": resources}
    stream.update(_pdf_dictionary(form))
    return writer._add_object(stream)


def _tick_box_keys(writer: PdfWriter, box: FormField) -> dict[str, Any]:
    """Return the PDF keys that make a field a tick box."""
    near, far = box.width * 0.2, box.width * 0.8
    cross = f"1 J {box.width / 9:.2f} w {near:.2f} {near:.2f} m {far:.2f} {far:.2f} l "
    cross += f"{near:.2f} {far:.2f} m {far:.2f} {near:.2f} l S"
    appearances = {
        "/Yes": _appearance(writer, box, cross, DictionaryObject()),
        "/Off": _appearance(writer, box, "", DictionaryObject()),
    }
    state = "/Yes" if box.value else "/Off"
    # Some PDF viewers draw the caption instead of the appearance. In their symbol font, "8" is a cross too.
    return {"/FT": "/Btn", "/V": state, "/AS": state, "/AP": {"/N": appearances}, "/MK": {"/CA": "8"}}


def _text_field_keys(writer: PdfWriter, box: FormField, fonts: PdfObject) -> dict[str, Any]:
    """Return the PDF keys that make a field a text or number field.

    Only number fields start with a value, so the value is measured as digits and minus signs.
    """
    width = sum(_MINUS_WIDTH if letter == "-" else _DIGIT_WIDTH for letter in box.value)
    size = round(min(box.height * 0.7, (box.width - 4) / max(width, _DIGIT_WIDTH)), 1)
    x, y = (box.width - width * size) / 2, (box.height - _CAPITAL_HEIGHT * size) / 2
    style = f"0 g /Helv {size} Tf"
    drawn = f"/Tx BMC BT {style} {x:.2f} {y:.2f} Td ({box.value}) Tj ET EMC"
    appearance = {"/N": _appearance(writer, box, drawn, fonts)}
    return {"/FT": "/Tx", "/V": box.value, "/DA": style, "/Q": int(box.kind == "number"), "/AP": appearance}


def read_form(pdf: bytes) -> tuple[bytes, dict[str, str]]:
    """Return the character file that is attached to a PDF, and the text of each field by its name.

    The text of a tick box that is not ticked is empty.
    """
    try:
        reader = PdfReader(BytesIO(pdf))
        if not reader.is_encrypted:
            return _character_and_fields(reader)
    except DependencyError:  # pypdf needs a library that we do not ship to open an encrypted PDF
        pass
    except InvalidContent:
        raise
    except Exception:  # pypdf raises errors of every kind on a damaged file
        raise InvalidContent("this PDF is damaged, and cannot be read") from None
    raise InvalidContent("this PDF is encrypted; save it without a password and try again")


def _character_and_fields(reader: PdfReader) -> tuple[bytes, dict[str, str]]:
    attached = reader.attachments.get(ATTACHMENT)
    if not attached:
        raise InvalidContent(
            "this PDF holds no character. Only a fillable sheet holds one, "
            "and printing that sheet to a new PDF leaves the character out"
        )
    # Read the fields from the pages, because some programs drop the form's own list of fields when they save.
    widgets = (each.get_object() for page in reader.pages for each in page.annotations or ())
    return attached[0], dict(_name_and_value(widget) for widget in widgets if widget.get("/Subtype") == "/Widget")


def _name_and_value(widget: DictionaryObject) -> tuple[str, str]:
    """Return the name and text of a field. The text of a tick box is "Yes" or empty."""
    value = widget.get_inherited("/V", "")
    if widget.get_inherited("/FT") == "/Btn":
        value = "" if str(value).lstrip("/") in ("", "Off") else "Yes"
    return str(widget.get_inherited("/T", "")), value if isinstance(value, str) else ""
