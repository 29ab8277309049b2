"""Fills in a PDF sheet as a tablet would: by taps and keys in PDFium, which then saves the file itself."""

from io import BytesIO

import pypdfium2
from pypdf import PdfReader
from pypdfium2 import raw

BACKSPACE = 8


def widgets(data):
    """Return the page number and the annotation of each of the PDF's form fields, by field name."""
    pages = enumerate(PdfReader(BytesIO(data)).pages)
    return {each["/T"]: (number, each.get_object()) for number, page in pages for each in page.annotations or ()}


def filled_in(data, **fields):
    """Return the PDF with these fields filled in. A string replaces a field's text, and True taps a tick box."""
    places, document = widgets(data), pypdfium2.PdfDocument(data)
    document.init_forms()
    form = document.formenv
    for name, value in fields.items():
        number, widget = places[name]
        left, bottom, right, top = widget["/Rect"]
        page = document[number]
        for act in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
            act(form, page, 0, (left + right) / 2, (bottom + top) / 2)
        if value is not True:
            raw.FORM_SelectAllText(form, page)
            for code in (BACKSPACE, *map(ord, value)):
                raw.FORM_OnChar(form, page, code, 0)
        raw.FORM_ForceToKillFocus(form)
        page.close()
    saved = BytesIO()
    document.save(saved)
    document.close()
    return saved.getvalue()
