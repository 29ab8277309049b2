"""Detects whether the system asks for high contrast, and builds a theme from the system's colours."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

HIGH_CONTRAST_RATIO = 20  # black on white is 21, and ordinary themes are well below 20
READABLE_RATIO = 7


def _luminance(colour: QColor) -> float:
    parts = colour.redF(), colour.greenF(), colour.blueF()
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast_ratio(first: QColor, second: QColor) -> float:
    """Return the contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def is_wanted(system: QPalette) -> bool:
    """Return whether the system asks for high contrast."""
    hints = QGuiApplication.styleHints()
    if hasattr(hints, "accessibility") and hints.accessibility().contrastPreference().value:  # from Qt 6.10
        return True
    if QGuiApplication.platformName() == "windows" and hints.colorScheme() == Qt.ColorScheme.Unknown:
        return True  # this is how an older Qt reports high contrast on Windows
    return contrast_ratio(system.window().color(), system.windowText().color()) >= HIGH_CONTRAST_RATIO


def _background_and_text(system: QPalette) -> tuple[QColor, QColor]:
    """Return the system's background and text colours, or black and white if those have too little contrast."""
    ground = system.window().color()
    ink = system.windowText().color()
    if is_wanted(system) and contrast_ratio(ground, ink) >= READABLE_RATIO:
        return ground, ink
    if ground.lightness() > ink.lightness():
        return QColor("white"), QColor("black")
    return QColor("black"), QColor("white")


def high_contrast_theme(system: QPalette, names: list[str]) -> dict[str, str]:
    """Return a theme that does not rely on shades. All text has one colour, except for links and accents."""
    ground, ink = _background_and_text(system)
    link = system.link().color()
    accent = link if contrast_ratio(link, ground) >= READABLE_RATIO else ink
    shade = QColor(*((5 * a + b) // 6 for a, b in zip(ground.getRgb(), ink.getRgb(), strict=True)))  # type: ignore[call-overload]
    colours = dict.fromkeys(names, ink)
    colours |= dict.fromkeys(("window", "base", "rail", "chip", "on_gold"), ground)
    colours |= dict.fromkeys(("accent", "gold", "bright_gold"), accent)
    colours |= dict.fromkeys(("hover", "chosen", "focused_field"), shade)
    # This grey can be read on both black and white, and is not mistaken for a live control or for typed text.
    colours |= dict.fromkeys(("faint", "disabled_edge", "hint"), QColor("#767676"))
    colours["tick"] = QColor("#595959")  # the tick drawn on this colour is white
    return {name: colour.name() for name, colour in colours.items()}
