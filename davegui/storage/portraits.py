"""Any picture to a small, upright JPEG that holds nothing but pixels."""

import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from davegui.storage.errors import FileError

LARGEST = QSize(512, 512)
ROUGH = QSize(2048, 2048)  # a larger picture is thinned to this before it is scaled with care
MOST_BYTES = 72_000  # which is under 100 KB as base64
MOST_DECODED_MB = 1024  # only JPEG can be scaled while it is read; a 100-megapixel PNG takes 400


def _fitted(size: QSize) -> QSize:
    return size.scaled(size.boundedTo(LARGEST), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _read(reader: QImageReader) -> QImage:
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    reader.setAllocationLimit(MOST_DECODED_MB)
    # Scaling while it reads would turn a picture of few colours into one of 32 bits a pixel first.
    if reader.size().isValid() and QImage.toPixelFormat(reader.imageFormat()).bitsPerPixel() > 8:
        reader.setScaledSize(_fitted(reader.size()))
    image = reader.read()
    if image.width() > ROUGH.width() or image.height() > ROUGH.height():
        image = image.scaled(image.size().scaled(ROUGH, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    return image


def read_portrait(path: Path) -> bytes:
    reader = QImageReader(os.fspath(path))
    image = _read(reader)
    if image.isNull():
        raise FileError(path, f"not a picture that davegui can read ({reader.errorString()})")
    return portrait_of(image)


def within_limits(picture: bytes) -> bytes:
    """Itself, unless it is too large. One that cannot be read here is kept, since another computer may manage."""
    buffer = QBuffer()
    buffer.setData(picture)
    reader = QImageReader(buffer)
    size = reader.size()
    if size.boundedTo(LARGEST) == size and len(picture) <= MOST_BYTES:
        return picture
    image = _read(reader)
    return picture if image.isNull() else portrait_of(image)


def portrait_of(image: QImage) -> bytes:
    size = _fitted(image.size())
    image = image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(1)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    # Painting onto a new image leaves every caption and location behind, and puts white under transparency.
    pixels = QImage(size, QImage.Format.Format_RGB32)
    pixels.fill(Qt.GlobalColor.white)
    with QPainter(pixels) as painter:
        painter.drawImage(0, 0, image)
    for quality in (88, 70, 50, 25, 10):
        buffer = QBuffer()
        writer = QImageWriter(buffer, b"jpeg")
        writer.setQuality(quality)
        writer.write(pixels)
        if buffer.size() <= MOST_BYTES:
            break
    return bytes(buffer.data().data())
