"""The Adventure page of a Table, where the Director reads the evening scene by scene, and prints it."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import groupby

from PySide6.QtWidgets import QLabel, QPlainTextEdit, QPushButton

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.directing.table import Encounter, Table
from davegui.sheet.content.adventure import Paragraph, Scene, scenes_of
from davegui.sheet.fonts import DISPLAY
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.files import dialogs
from davegui.views.printing import evening
from davegui.views.table import member_files
from davegui.views.theme import colours, px, tone_of
from davegui.views.widgets.button_bar import ButtonBar, Offer
from davegui.views.widgets.controls import on_click, on_toggle
from davegui.views.widgets.emblem import Emblem, Picture
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.tinted_frame import TintedFrame

_TAGS = {"regular": "span", "bold": "b", "italic": "i"}
_TEXT_SIZE = 16
_MOST_CHIPS = 14  # a longer adventure has chips only for the scenes around the open one
_NO_ADVENTURE = Scene(
    "This Table has no adventure yet",
    (Paragraph((("Click ", "regular"), ("Edit", "bold"), (" to write one, or to paste one in.", "regular"))),),
    (),
)


class AdventureForm(Form):
    """The widgets of the Adventure page."""

    file = "table/adventure"
    edits = (Table,)

    header: TintedFrame
    emblem: Emblem
    title: QLabel
    print: QPushButton
    more: QPushButton
    edit: QPushButton
    scenes: ButtonBar
    reading: ProsePane
    fights: ButtonBar
    next_scene: QPushButton
    help: QLabel
    source: QPlainTextEdit


class AdventurePage(View[Table, AdventureForm]):
    """The page that shows one scene of the adventure at a time, with a button for each of the scene's encounters."""

    def __init__(self, doc: Source[Table], context: AppContext, run: Callable[[Encounter], None]) -> None:
        super().__init__(AdventureForm, doc, context)
        self._run = run
        self._scenes: list[Scene] = []
        self._index = 0
        ui = self.ui
        ui.reading.document().setDocumentMargin(px(20))
        on_toggle(ui.edit, self._set_editing)
        on_click(ui.print, lambda: evening.send_to_printer(self, context, doc.value))
        on_click(ui.more, self._show_export_menu)
        on_click(ui.next_scene, lambda: self._open_scene(self._index + 1))
        self._set_editing(False)

    def _set_editing(self, editing: bool) -> None:
        ui = self.ui
        ui.help.setVisible(editing)
        ui.source.setVisible(editing)
        ui.reading.setVisible(not editing)
        if editing:
            ui.source.setFocus()
        self.invalidate()

    def _show_export_menu(self) -> None:
        doc = self.doc
        items = [
            ("The Evening as Two PDFs…", partial(evening.export, self, self.context, doc.value)),
            ("Each Star as a Player's File…", partial(member_files.return_copies, self, self.context, doc)),
        ]
        dialogs.pop_up_menu(self.ui.more, items if any(member.is_player for member in doc.value.cast) else items[:1])

    def refresh(self) -> None:
        ui, table = self.ui, self.doc.value
        setting = self.context.setting_of(table)
        ui.header.show_tone(tone_of(setting))
        ui.emblem.show_picture(Picture(art_of(setting), tone_of(setting)))
        ui.title.setText(table.title)
        if ui.edit.isChecked():
            ui.scenes.offer(())
            ui.fights.offer(())
            ui.next_scene.hide()
        else:
            self._scenes = scenes_of(table)
            self._open_scene(max(0, min(self._index, len(self._scenes) - 1)))

    def _open_scene(self, index: int) -> None:
        ui, scenes = self.ui, self._scenes
        self._index = index
        first = max(0, min(index - _MOST_CHIPS // 2, len(scenes) - _MOST_CHIPS))
        nearby = enumerate(scenes[first : first + _MOST_CHIPS], first)
        ui.scenes.offer([Offer(each.title, partial(self._open_scene, n), checked=n == index) for n, each in nearby])
        scene = scenes[index] if scenes else _NO_ADVENTURE
        ui.reading.show_html(_scene_html(scene))
        fights = [
            Offer(f"Start the fight: {each.title}", partial(self._run, each), tone="accent")
            for each in scene.encounters
        ]
        ui.fights.offer(fights)
        ui.next_scene.setVisible(index + 1 < len(scenes))


def _scene_html(scene: Scene) -> str:
    style = f"font-family: '{DISPLAY}'; margin: 0 0 {px(8)}px 0; color: {colours['accent'].name()}"
    html = f'<h6 style="{style}"><span style="font-size: {px(23)}px">{escape(scene.title)}</span></h6>'
    for is_read_aloud, paragraphs in groupby(scene.paragraphs, lambda each: each.is_read_aloud):
        text = "".join(map(_paragraph_html, paragraphs))
        html += _read_aloud_box(text) if is_read_aloud else text
    return html


def _paragraph_html(paragraph: Paragraph) -> str:
    text = "".join(f"<{_TAGS[face]}>{escape(words, quote=False)}</{_TAGS[face]}>" for words, face in paragraph.spans)
    style = f"font-size: {px(_TEXT_SIZE)}px; line-height: 115%; margin-bottom: {px(9)}px"
    if paragraph.bullet:
        style += f"; margin-left: {px(24)}px; text-indent: -{px(13)}px"
        text = f"{paragraph.bullet}&nbsp; {text}"
    return f'<p style="{style}">{text}</p>'


def _read_aloud_box(html: str) -> str:
    caption = f'<p style="color: {colours["muted"].name()}">READ ALOUD</p>'
    return (
        f'<table width="100%" cellspacing="0" cellpadding="0" style="margin-bottom: {px(12)}px"><tr>'
        f'<td width="{px(3)}" bgcolor="{colours["accent"].name()}"></td>'
        f'<td style="padding: {px(4)}px {px(14)}px 0">{caption}{html}</td></tr></table>'
    )
