"""Handles the View menu's theme and zoom items."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication

from davegui.models.app_context import AppContext
from davegui.storage.preferences import ZOOMS, Theme
from davegui.views.shell.window_form import WindowForm
from davegui.views.theme import apply_theme
from davegui.views.widgets.controls import on_trigger


class Appearance(QObject):
    """The controller that restyles the window when the user or the system chooses another theme or zoom."""

    def __init__(self, window: QObject, ui: WindowForm, context: AppContext) -> None:
        super().__init__(window)
        self._context = context
        on_trigger(ui.zoom_in, self._zoom_in)
        on_trigger(ui.zoom_out, self._zoom_out)
        on_trigger(ui.zoom_reset, lambda: self.set_zoom(100))
        themes: dict[Theme, QAction] = {
            "system": ui.theme_system,
            "light": ui.theme_light,
            "dark": ui.theme_dark,
            "contrast": ui.theme_contrast,
        }
        group = QActionGroup(self)
        for theme, action in themes.items():
            group.addAction(action).setChecked(theme == context.preferences.theme)
            on_trigger(action, partial(self.set_theme, theme))
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self._restyle)
        if hasattr(hints, "accessibility"):  # from Qt 6.10
            hints.accessibility().contrastPreferenceChanged.connect(self._restyle)

    def set_theme(self, theme: Theme) -> None:
        self._context.preferences.theme = theme
        self._restyle()

    def set_zoom(self, percent: int) -> None:
        self._context.preferences.zoom = percent
        self._restyle()
        self._context.message.emit(f"Zoom {percent}%")

    def _zoom_in(self) -> None:
        self.set_zoom(min((zoom for zoom in ZOOMS if zoom > self._context.preferences.zoom), default=ZOOMS[-1]))

    def _zoom_out(self) -> None:
        self.set_zoom(max((zoom for zoom in ZOOMS if zoom < self._context.preferences.zoom), default=ZOOMS[0]))

    def _restyle(self) -> None:
        preferences = self._context.preferences
        preferences.save()
        apply_theme(preferences.theme, preferences.zoom)
        self._context.changed.emit()
