"""The round portrait of a sheet, a phone card or a token."""

from PySide6.QtCore import Qt

from davegui.sheet.art_drawing import framed_photo
from davegui.sheet.content.character import Portrait
from davegui.sheet.drawing.colours import ACCENT, WHITE
from davegui.sheet.drawing.marks import Art, PlacedMark, RoundPicture, box, picture

_EMBLEM_SHARE = 0.66  # of the circle's width
_PIXELS_PER_POINT = 4  # more would only make a PDF bigger
_RING_SHARE = 0.04


def round_portrait(portrait: Portrait, side: float, ring: str = ACCENT) -> list[PlacedMark]:
    """Return the framed photo inside a ring, or the character's emblem on a disc if there is no photo."""
    weight = side * _RING_SHARE
    inset, inner = weight / 2, side - weight
    if photo := picture(portrait.photo, side, side):
        square = framed_photo(photo.image, portrait.framing)
        pixels = min(square.width(), round(side * _PIXELS_PER_POINT))
        face = RoundPicture(square.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation), inner)
        return [(inset, inset, face), (inset, inset, box(inner, inner, "", ring, inner / 2, weight))]
    margin = side * (1 - _EMBLEM_SHARE) / 2
    return [
        (inset, inset, box(inner, inner, ACCENT, ring, inner / 2, weight)),
        (margin, margin, Art(portrait.art, side * _EMBLEM_SHARE, WHITE)),
    ]
