"""Defines the themes, and applies their colours and the zoom to the palette, the style sheet and the icons."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from davegui.assets import RESOURCES
from davegui.rules.setting.setting import Setting
from davegui.sheet.art_drawing import draw_art
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.fonts import BODY, load_fonts
from davegui.views import high_contrast

_SHARED = {
    "gold": "#e9b457",
    "bright_gold": "#f3c673",
    "on_gold": "#241a08",
    "tick": "#a86a0c",
    "on_art": "#fff4e0",
    "setting_gold": "#d6a13f",
    "setting_crimson": "#de4c45",
    "setting_rust": "#d67a30",
    "setting_forest": "#5ca844",
    "setting_teal": "#2aa7ad",
    "setting_navy": "#4a86e3",
    "setting_violet": "#9a68dd",
    "setting_slate": "#7d8ea3",
}
THEMES: dict[str, dict[str, str]] = {
    "light": {
        **_SHARED,
        "window": "#f6f2ea",
        "base": "#fffefb",
        "rail": "#ebe5d8",
        "hover": "#f3ecdd",
        "chosen": "#fbeac6",
        "chip": "#efe8da",
        "chip_edge": "#cfc5b1",
        "disabled_edge": "#ddd5c5",
        "focused_field": "#fffefb",
        "hint": "#756d63",
        "line": "#ddd5c5",
        "border": "#bfb5a1",
        "text": "#26222b",
        "muted": "#635c56",
        "faint": "#8f877b",
        "accent": "#875100",
        "good": "#1c6e3e",
        "bad": "#ad2a20",
        **{str(stat): QColor(colour).darker(110).name() for stat, colour in STAT_COLOURS.items()},
    },
    "dark": {
        **_SHARED,
        "window": "#1e1c24",
        "base": "#282530",
        "rail": "#16151b",
        "hover": "#322e3c",
        "chosen": "#433721",
        "chip": "#37333f",
        "chip_edge": "#423d4d",
        "disabled_edge": "#3a3645",
        "focused_field": "#282530",
        "hint": "#9d96a5",
        "line": "#3a3645",
        "border": "#555064",
        "text": "#eee9e0",
        "muted": "#b3acb8",
        "faint": "#7f7989",
        "accent": "#efbf6b",
        "good": "#6fd39a",
        "bad": "#ff968b",
        "vigor": "#f9928a",
        "agility": "#6fd39a",
        "smarts": "#8db8f8",
        "presence": "#d5a0f1",
    },
}
_ROLES = {
    "window": ("Window",),
    "base": ("Base", "Button", "ToolTipBase", "Light"),
    "hover": ("AlternateBase",),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText", "HighlightedText"),
    "hint": ("PlaceholderText",),
    "chosen": ("Highlight",),
    "accent": ("Link",),
    "line": ("Mid", "Dark"),
}

# The colours of the current theme. They are global, because Qt has one palette for the whole application.
colours: dict[str, QColor] = {}
ICON_SIZE = 18
TEXT_SIZE = 13  # the text size in pixels that the forms and the style sheet are designed for
USUAL_SYSTEM_TEXT = 12  # the default on Windows and most Linux desktops
UNLIMITED = 16_777_215  # Qt's maximum size for a widget that has none


class _Scale:
    """The scale factors: `system` for the system's text size, and `now` for that combined with the zoom."""

    system = 1.0
    now = 0.0


def px(length: float) -> int:
    """Convert a length in a form's pixels to the screen's, allowing for the system's text size and the zoom."""
    return round(length * (_Scale.now or 1))


def tone_of(setting: Setting) -> str:
    """Return the name of the theme colour that a Setting gives its cards and its characters' emblems."""
    return f"setting_{setting.look.accent}"


def shade_of(tone: str, saturation: float, brightness: float) -> QColor:
    """Return a theme colour's hue at this brightness, and with at most this saturation."""
    colour = colours[tone]
    return QColor.fromHsvF(colour.hsvHueF(), min(saturation, colour.hsvSaturationF() * 1.3), brightness)


def is_high_contrast() -> bool:
    """Return whether the theme is the high contrast one, in which outlines take the place of tints."""
    return colours["line"] == colours["text"]


def _system_scale(app: QApplication) -> float:
    font = app.font()  # QFontInfo would load this font, which is about to be replaced
    size = max(font.pixelSize(), round(font.pointSizeF() * app.primaryScreen().logicalDotsPerInchY() / 72))
    return size / TEXT_SIZE if size > TEXT_SIZE else min(1, size / USUAL_SYSTEM_TEXT)


def _system_theme(app: QApplication, force_contrast: bool) -> dict[str, str]:
    """Return the theme that matches the system: light, dark or high contrast."""
    if colours:
        app.setPalette(QPalette())  # remove our palette, which hides the system's
    system = app.palette()
    if force_contrast or high_contrast.is_wanted(system):
        return high_contrast.high_contrast_theme(system, list(THEMES["dark"]))
    return THEMES["dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"]


def _palette(theme: dict[str, str]) -> QPalette:
    palette = QPalette(QColor(theme["base"]), QColor(theme["window"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], QColor(theme[name]))
    for role in ("WindowText", "Text", "ButtonText"):
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(theme["faint"]))
    return palette


def apply_theme(choice: str, zoom: int = 100) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme = THEMES.get(choice) or _system_theme(app, choice == "contrast")
    if not colours:
        load_fonts()
        _Scale.system = _system_scale(app)
    scale = _Scale.system * zoom / 100
    palette = _palette(theme)
    if palette != app.palette():
        app.setPalette(palette)
    if colours == {name: QColor(value) for name, value in theme.items()} and scale == _Scale.now:
        return
    _Scale.now = scale
    font = QFont(BODY)
    font.setPixelSize(px(TEXT_SIZE))
    app.setFont(font)
    colours.update({name: QColor(value) for name, value in theme.items()})
    style = (RESOURCES / "styles" / "app.qss").read_text(encoding="utf-8")
    style = re.sub(r"(\d+)px", lambda length: f"{px(int(length[1]))}px", style)
    app.setStyleSheet("")  # to replace one style sheet with another directly takes Qt more than twice as long
    links = "underline" if is_high_contrast() else "none"  # In high contrast, links may have the colour of the text.
    app.setStyleSheet(Template(style).substitute(theme, icons=(RESOURCES / "icons").as_posix(), link_decoration=links))
    app.setFont(font)  # on Windows and macOS, the first style sheet gives menus, lists and tips the system's font back
    for widget in app.allWidgets():
        if isinstance(widget, QAbstractButton):
            tint_icon(widget)
        if widget.property("plain_limits"):
            scale_limits(widget)


def scale_limits(widget: QWidget) -> None:
    """Scale the minimum and maximum size that the widget was given in Designer."""
    plain = widget.property("plain_limits") or (widget.minimumSize(), widget.maximumSize())
    least, most = plain
    if not least.isNull() or most != QSize(UNLIMITED, UNLIMITED):
        widget.setProperty("plain_limits", plain)
        widget.setMinimumSize(px(least.width()), px(least.height()))
        widget.setMaximumSize(*(side if side == UNLIMITED else px(side) for side in (most.width(), most.height())))


def tint_icon(button: QAbstractButton) -> None:
    """Draw the icon that the button was given, in Designer or by `set_icon`, in the theme's colour."""
    if name := button.property("glyph"):
        tone = "on_gold" if button.property("role") == "primary" else button.property("tone") or "text"
        side = px(ICON_SIZE)
        gap = px(4) if button.text() else 0  # a style sheet cannot put a gap after an icon
        button.setIcon(QIcon(_icon_pixmap(name, colours[tone].name(), side, _pixel_ratio(), gap)))
        button.setIconSize(QSize(side + gap, side))


def set_icon(button: QAbstractButton, name: str) -> None:
    button.setProperty("glyph", name)
    tint_icon(button)


def _pixel_ratio() -> float:
    return max(screen.devicePixelRatio() for screen in QGuiApplication.screens())


def glyph_pixmap(name: str, tone: str, size: int = 0) -> QPixmap:
    """Return an icon drawn in one of the theme's colours."""
    return _icon_pixmap(name, colours[tone].name(), size or px(ICON_SIZE), _pixel_ratio())


@cache
def _icon_pixmap(name: str, colour: str, size: int, ratio: float, gap: int = 0) -> QPixmap:
    svg = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    return new_pixmap(
        size + gap, size, ratio, lambda painter: QSvgRenderer(svg).render(painter, QRectF(0, 0, size, size))
    )


def new_pixmap(width: int, height: int, ratio: float, paint: Callable[[QPainter], object]) -> QPixmap:
    """Return a transparent picture on which `paint` has painted, for a screen with this pixel ratio."""
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        paint(painter)
    return pixmap


def art_pixmap(name: str, tone: str, size: int) -> QPixmap:
    """Return a shipped piece of art, such as `art_of` names, drawn in one of the theme's colours."""
    return _art_pixmap(name, colours[tone].name(), size, _pixel_ratio())


@lru_cache(maxsize=384)
def _art_pixmap(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    return new_pixmap(
        size, size, ratio, lambda painter: draw_art(painter, QRectF(0, 0, size, size), name, QColor(colour))
    )


def forget_styles() -> None:
    """Empty Qt's style caches, which keep the rules for combo boxes, spin boxes and lists that have been deleted."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.style().unpolish(app)  # this empties the caches, and changes nothing on screen
    QPixmapCache.clear()  # this holds the deleted widgets' icons
