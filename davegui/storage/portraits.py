"""Converting any picture to a portrait: a small, upright JPEG with no metadata."""

import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from davegui.pictures import PortraitReader
from davegui.storage.errors import FileError

MAX_PIXELS = QSize(512, 512)
ROUGH_PIXELS = QSize(2048, 2048)  # a larger picture is first reduced to this size quickly, and then scaled smoothly
MAX_PORTRAIT_BYTES = 72_000  # this is under 100 KB in base64
MAX_DECODED_MB = 1024  # only a JPEG can be scaled while it is read, and a 100-megapixel PNG takes 400 MB


def _size_within_limit(size: QSize) -> QSize:
    """Return the size reduced to fit the largest portrait size, keeping its proportions."""
    return size.scaled(size.boundedTo(MAX_PIXELS), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _read_image(reader: QImageReader) -> QImage:
    """Read a picture, turn it upright, and reduce it if it is very large. The image is null if reading fails."""
    reader.setAutoTransform(True)
    reader.setAllocationLimit(MAX_DECODED_MB)
    # Skip this for a picture with few colours, which Qt would first expand to 32 bits per pixel.
    if reader.size().isValid() and QImage.toPixelFormat(reader.imageFormat()).bitsPerPixel() > 8:
        reader.setScaledSize(_size_within_limit(reader.size()))
    image = reader.read()
    if image.width() > ROUGH_PIXELS.width() or image.height() > ROUGH_PIXELS.height():
        image = image.scaled(
            image.size().scaled(ROUGH_PIXELS, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    return image


def read_portrait(path: Path) -> bytes:
    """Read a picture file and return it as a portrait."""
    reader = QImageReader(os.fspath(path))
    reader.setDecideFormatFromContent(True)
    image = _read_image(reader)
    if image.isNull():
        raise FileError(path, f"not a picture that davegui can read ({reader.errorString()})")
    return portrait_of(image)


def within_limits(picture: bytes) -> bytes:
    """Return the picture unchanged, or converted to a portrait if it is too large.

    A picture that cannot be read here is also returned unchanged, because another computer may be able to read it.
    """
    reader = PortraitReader(picture)
    size = reader.size()
    if size.boundedTo(MAX_PIXELS) == size and len(picture) <= MAX_PORTRAIT_BYTES:
        return picture
    image = _read_image(reader)
    return picture if image.isNull() else portrait_of(image)


def portrait_of(image: QImage) -> bytes:
    """Return an image as a portrait, lowering the JPEG quality until the result is small enough."""
    size = _size_within_limit(image.size())
    image = image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(1)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    # Painting onto a new image drops all metadata, such as captions and locations, and makes transparency white.
    pixels = QImage(size, QImage.Format.Format_RGB32)
    pixels.fill(Qt.GlobalColor.white)
    with QPainter(pixels) as painter:
        painter.drawImage(0, 0, image)
    for quality in (88, 70, 50, 25, 10):
        buffer = QBuffer()
        writer = QImageWriter(buffer, b"jpeg")
        writer.setQuality(quality)
        writer.write(pixels)
        if buffer.size() <= MAX_PORTRAIT_BYTES:
            break
    return bytes(buffer.data().data())
