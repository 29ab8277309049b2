"""Reading a fillable PDF sheet back: the character that is attached to it, and what the player filled in."""

from pathlib import Path
from typing import TYPE_CHECKING

from davegui.rules.basics.ids import id_from_bytes
from davegui.rules.character.character import Character
from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.formats import MAX_FILE_BYTES, FileValue, decode, load, read_bytes, with_shrunk_portraits

if TYPE_CHECKING:
    from davegui.rules.exchange.filled_sheet import FilledSheet

MAX_PDF_MB = 16  # a new sheet is a hundredth of this size, which leaves room for a campaign's pen strokes
_END_MARKER_SEARCH_BYTES = 65_536


def is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF-")


def load_sheet(path: Path, data: bytes, fit: bool = True) -> "FilledSheet":
    """Read a fillable sheet from the bytes of its PDF. With `fit`, oversized portraits are shrunk."""
    if not is_pdf(data):
        raise FileError(path, "this is not a PDF")
    if len(data) > MAX_PDF_MB * 1024 * 1024:
        raise FileError(path, f"this PDF is over {MAX_PDF_MB} MB, far more than any sheet of davegui's")
    if b"%%EOF" not in data[-_END_MARKER_SEARCH_BYTES:]:  # pypdf would spend seconds searching for this marker
        raise FileError(path, "this PDF is damaged: it stops short")
    from davegui.rules.exchange.filled_sheet import FilledSheet
    from davegui.storage.pdf_extras import read_form

    try:
        attached, fields = read_form(data)
    except InvalidContent as error:
        raise FileError(path, error) from None
    try:
        printed = decode(attached) if len(attached) <= MAX_FILE_BYTES else None
    except InvalidContent as error:
        raise FileError(path, f"the character inside this PDF cannot be read: {error}") from None
    if fit and printed:
        printed = with_shrunk_portraits(printed)
    if not isinstance(printed, Character):
        raise FileError(path, "what is inside this PDF is not a character")
    return FilledSheet(id_from_bytes(attached), printed, fields, id_from_bytes(data))


def load_received(path: Path, fit: bool = True, data: bytes | None = None) -> "FileValue | FilledSheet":
    """Load a fillable sheet or any of the app's own files, from `data` if the file has been read already."""
    data = read_bytes(path) if data is None else data
    return load_sheet(path, data, fit) if is_pdf(data) or path.suffix.lower() == ".pdf" else load(path, data, fit)
