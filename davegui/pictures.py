"""Reading a portrait that came inside a file."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader


class PortraitReader(QImageReader):
    """A reader that decodes only JPEG and PNG. An SVG from somebody else could draw a picture from the user's disk."""

    def __init__(self, picture: bytes) -> None:
        super().__init__()
        self._buffer = QBuffer()
        self._buffer.setData(picture)
        self.setDevice(self._buffer)
        self.setAutoDetectImageFormat(False)
        self.setFormat(b"png" if picture.startswith(b"\x89PNG") else b"jpeg")
