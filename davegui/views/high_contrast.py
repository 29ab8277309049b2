"""Whether the system asks for high contrast, and a theme made of its own few colours."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

HIGH_CONTRAST_RATIO = 20  # black on white is 21. No usual theme's window comes near it
READABLE_RATIO = 7


def _luminance(colour: QColor) -> float:
    parts = colour.redF(), colour.greenF(), colour.blueF()
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast_ratio(first: QColor, second: QColor) -> float:
    """As WCAG defines it."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def is_wanted(system: QPalette) -> bool:
    hints = QGuiApplication.styleHints()
    if hasattr(hints, "accessibility") and hints.accessibility().contrastPreference().value:  # from Qt 6.10
        return True
    if QGuiApplication.platformName() == "windows" and hints.colorScheme() == Qt.ColorScheme.Unknown:
        return True  # which is how an older Qt says it there
    return contrast_ratio(system.window().color(), system.windowText().color()) >= HIGH_CONTRAST_RATIO


def _stark_colours(system: QPalette) -> tuple[QColor, QColor]:
    """The system's ground and ink, or black and white if those are soft."""
    ground = system.window().color()
    ink = system.windowText().color()
    if is_wanted(system) and contrast_ratio(ground, ink) >= READABLE_RATIO:
        return ground, ink
    return (
        (QColor("white"), QColor("black"))
        if ground.lightness() > ink.lightness()
        else (QColor("black"), QColor("white"))
    )


def high_contrast_theme(system: QPalette, names: list[str]) -> dict[str, str]:
    """Nothing is told by a shade: all ink is one colour, but for the system's colour of a link."""
    ground, ink = _stark_colours(system)
    link = system.link().color()
    accent = link if contrast_ratio(link, ground) >= READABLE_RATIO else ink
    shade = QColor(*((5 * a + b) // 6 for a, b in zip(ground.getRgb(), ink.getRgb(), strict=True)))  # type: ignore[call-overload]
    colours = dict.fromkeys(names, ink)
    colours |= dict.fromkeys(("window", "base", "rail", "on_gold"), ground)
    colours |= dict.fromkeys(("accent", "gold", "bright_gold"), accent)
    colours |= dict.fromkeys(("hover", "chosen"), shade)
    colours["faint"] = QColor("#767676")  # what is disabled must look so, on either ground
    colours["tick"] = QColor("#595959")  # its mark is white
    return {name: colour.name() for name, colour in colours.items()}
