"""Reading the XML files inside an .xlsx or .ods workbook, one element at a time."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from davegui.storage.errors import InvalidContent
from davegui.storage.importing.limits import MAX_WORKBOOK_CELLS, check_limit, too_many

_MAX_BYTES = 64_000_000
_MAX_ELEMENTS = 4 * MAX_WORKBOOK_CELLS  # A cell takes two elements, and its text may take two more.


class ZippedXml:
    """A zip archive of XML files. It refuses to unpack or parse more than can be done quickly."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(data))
        self._bytes = 0
        self._elements = 0

    def __contains__(self, name: str) -> bool:
        return name in self._archive.NameToInfo

    def elements(self, name: str) -> Iterator[tuple[str, Element]]:
        """Yield each element of a file when it ends, with its tag without the namespace."""
        size = self._archive.getinfo(name).file_size
        self._bytes += size
        check_limit(self._bytes, _MAX_BYTES, "bytes in the workbook once it is unpacked")
        with self._archive.open(name) as file:
            while chunk := file.read(2**20):
                self._elements += chunk.count(b"<") - chunk.count(b"</")
                if b"<!DOCTYPE" in chunk:  # Its entities could expand past any limit.
                    raise InvalidContent("it has a document type declaration, which no spreadsheet program writes")
            if self._elements > _MAX_ELEMENTS:
                raise too_many(MAX_WORKBOOK_CELLS, "cells in the workbook")
            file.seek(0)
            for _, element in iterparse(file):
                yield element.tag.rpartition("}")[2], element
