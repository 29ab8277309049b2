"""Draws an SVG as a Windows .ico or a macOS .icns: python icon.py SOURCE TARGET."""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer


def png(svg: Path, size: int) -> bytes:
    """Return the SVG drawn as a square PNG of that size."""
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


# Both formats are a list of PNGs. Qt's own writers put in one size only.


def ico(svg: Path) -> bytes:
    """Return the SVG as a Windows icon file with several sizes."""
    sizes = (16, 24, 32, 48, 64, 256)
    index, pictures = struct.pack("<3H", 0, 1, len(sizes)), b""
    for size in sizes:
        picture, offset = png(svg, size), 6 + 16 * len(sizes) + len(pictures)
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        pictures += picture
    return index + pictures


def icns(svg: Path) -> bytes:
    """Return the SVG as a macOS icon file with several sizes."""

    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    sizes = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    return block(b"icns", b"".join(block(kind, png(svg, size)) for kind, size in sizes.items()))


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_bytes({".ico": ico, ".icns": icns}[target.suffix](source))
