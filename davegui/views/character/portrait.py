"""The box on the Concept page that chooses a character's emblem or photo."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QSlider, QWidget

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.character.character import Character
from davegui.rules.character.framing import MAX_ZOOM, Framing
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.art_picker import ArtPicker
from davegui.views.files import dialogs, portraits
from davegui.views.theme import tone_of
from davegui.views.widgets.controls import Command, on_click
from davegui.views.widgets.emblem import picture_of
from davegui.views.widgets.photo_frame import PhotoFrame


class PortraitForm(Form):
    """The widgets of the portrait box."""

    file = "character/portrait"

    picture: PhotoFrame
    zoom_row: QWidget
    zoom: QSlider
    emblem: QPushButton
    photo: QPushButton


class PortraitBox(View[Character, PortraitForm]):
    """The character's picture, with the controls that pick an emblem, or choose, move and zoom a photo."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(PortraitForm, doc, context)
        ui = self.ui
        ui.zoom.setRange(100, MAX_ZOOM)
        ui.picture.moved.connect(self._move)
        ui.zoom.valueChanged.connect(self._zoom)
        on_click(ui.picture, self._pick_emblem)
        on_click(ui.emblem, self._pick_emblem)
        on_click(ui.photo, self._show_photo_menu)

    def refresh(self) -> None:
        ui, character = self.ui, self.doc.value
        ui.picture.show_picture(picture_of(character, tone_of(self.setting())))
        ui.picture.setToolTip("Drag the photo, or use the arrow keys" if character.portrait else "Choose an emblem")
        ui.zoom_row.setVisible(bool(character.portrait))
        ui.zoom.setValue(character.framing.zoom)

    def _move(self, framing: Framing) -> None:
        self.doc.apply("Move the photo", partial(replace, framing=framing), merge="move")

    def _zoom(self, zoom: int) -> None:
        framing = replace(self.doc.value.framing, zoom=zoom)
        self.doc.apply("Zoom the photo", partial(replace, framing=framing), merge="zoom")

    def _pick_emblem(self) -> None:
        ArtPicker(self.ui.emblem, art_of(self.doc.value), self._set_emblem)

    def _set_emblem(self, art: str) -> None:
        """Show this emblem. A photo would hide the emblem, so any photo is removed."""
        if self.doc.value.portrait:
            self.apply_removal("Replace the photo with an emblem", partial(replace, art=art, portrait=b""))
        else:
            self.doc.apply("Change the emblem", partial(replace, art=art))

    def _show_photo_menu(self) -> None:
        doc = self.doc
        items: list[tuple[str, Command]] = [
            ("Choose a File…", partial(portraits.choose, self, doc)),
            ("Paste", lambda: portraits.take(self, doc, QGuiApplication.clipboard().mimeData())),
        ]
        if doc.value.portrait:
            items.append(("Remove", partial(self.apply_removal, "Remove the photo", partial(replace, portrait=b""))))
        dialogs.pop_up_menu(self.ui.photo, items)
