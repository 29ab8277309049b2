"""The `Framing` value, which says what part of a portrait shows in its square or round frame."""

from typing import Annotated

from davegui.rules.basics.values import Between, Value, clamp

MAX_ZOOM = 400


class Framing(Value, frozen=True):
    """The position and zoom of a portrait in its frame, in percent. By default the top shows, where a face is."""

    x: Annotated[int, Between(0, 100)] = 50  # 0 shows the picture's left edge, and 100 its right edge
    y: Annotated[int, Between(0, 100)] = 0  # 0 shows the picture's top edge, and 100 its bottom edge
    zoom: Annotated[int, Between(100, MAX_ZOOM)] = 100  # at 100, the picture's shorter side just fills the frame

    def square(self, width: int, height: int) -> tuple[float, float, float]:
        """Return the left, top and side of the square that shows, in the pixels of a picture of this size."""
        side = min(width, height) * 100 / self.zoom
        return (width - side) * self.x / 100, (height - side) * self.y / 100, side

    def dragged(self, width: int, height: int, right: float, down: float) -> "Framing":
        """Return the framing after the picture is dragged. The distances are fractions of the frame's side."""
        left, top, side = self.square(width, height)
        x = round(100 * (left - right * side) / (width - side)) if width > side else self.x
        y = round(100 * (top - down * side) / (height - side)) if height > side else self.y
        return Framing(clamp(x, 0, 100), clamp(y, 0, 100), self.zoom)
