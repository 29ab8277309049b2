"""The forge: a piece of gear, a name of legend, and Qualities set into its sockets."""

from PySide6.QtGui import QHideEvent

from davegui.models.documents.document import Sandbox, Source, part_at
from davegui.models.items.fields import Field
from davegui.models.items.forge import quality_cell, socket_cell
from davegui.models.items.rows import RowsModel
from davegui.models.session import Session
from davegui.rules.basics.effects import Fits
from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.values import put_at, remove_at, unused_name
from davegui.rules.building import anvil, creation, equipment, forge, generate
from davegui.rules.character import qualities
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import offered
from davegui.views.binding import controls
from davegui.views.binding.view import View
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.prose import entry_html, show_html


class ForgePage(View[Character]):
    form = "character/forge"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        self._real, self._sandbox = doc, Sandbox(doc)
        name = Field(lambda _: self._gear.name, lambda c, text: forge.name_item(c, self._index, text))
        text = Field(lambda _: self._gear.text, lambda c, new: put_at(c, ("gear", self._index, "text"), new))
        super().__init__(self._sandbox, session, {"name": name, "text": text})
        self._sandbox.setParent(self)
        ui, work = self.ui, self._sandbox
        self._qualities: RowsModel[Quality] = RowsModel(lambda q: quality_cell(work.value, self._index, q))
        self._sockets: RowsModel[int] = RowsModel(lambda socket: socket_cell(work.value, self._index, socket))
        self._quality = part_at(work, self._socket_address)
        self.choice = self.put(ui.choice_slot, ChoiceBox(self._quality, session))
        self.editor: EntryEditor | None = None
        ui.qualities.attach(self._qualities)
        ui.sockets.attach(self._sockets)
        ui.qualities.picked.connect(self._show_quality)
        ui.qualities.triggered.connect(lambda quality, _: self._place(quality))
        ui.sockets.picked.connect(self._show_socket)
        controls.listen(ui.item, self.invalidate)
        self.on_click(
            turn_on=lambda: doc.apply(
                "Turn on Trademark Items", lambda c: creation.switch_rule(c, "trademark_items", True)
            ),
            preview=lambda: work.shut() if work.is_open else work.open(forge.with_xp_for_every_socket(doc.value)),
            place=lambda: self._place(ui.qualities.current),
            invent=self._invent,
            edit=self._edit,
            done=lambda: ui.left.setCurrentWidget(ui.choosing),
            remove=self._remove,
            suggest=self._suggest_name,
        )

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._sandbox.shut()

    @property
    def _index(self) -> int:
        """Of the gear on the anvil; -1 while there is none."""
        index = controls.read(self.ui.item)
        return index if index is not None and index < len(self.doc.value.gear) else -1

    @property
    def _gear(self) -> Gear:
        return self.doc.value.gear[self._index] if self._index >= 0 else Gear()

    def _socket_address(self) -> tuple[str | int, ...] | None:
        socket = self.ui.sockets.current
        return None if socket is None or self._index < 0 else ("gear", self._index, "qualities", socket)

    def prepare(self) -> None:
        c = self.doc.value
        items = [(n, c.gear[n]) for n in anvil.workable(c)]
        if not self.ui.item.count():
            controls.fill(self.ui.item, ((n, "") for n, _ in items), next(iter(qualities.trademarks(c)), None))
        controls.fill(self.ui.item, ((n, item.title + "  " + "◆" * len(item.qualities)) for n, item in items))

    def refresh(self) -> None:
        ui, real, c, item = self.ui, self._real.value, self.doc.value, self._gear
        ui.states.setCurrentWidget(ui.on if c.rules.trademark_items else ui.off)
        ui.tally.setText(
            f"{qualities.earned(real)} earned · {qualities.placed(real)} placed · {forge.waiting(real)} waiting · "
            f"next at {forge.next_at(real):,} XP · "
            f"{len(qualities.trademarks(real))} of {qualities.item_limit(real)} items"
        )
        controls.write(ui.preview, self._sandbox.is_open)
        advice = forge.advice(c) or "Choose a piece of gear, and set a Quality into one of its sockets."
        ui.advice.setText("This is a preview. Nothing that you do here is kept." if self._sandbox.is_open else advice)
        for widget in (ui.item, ui.name, ui.story, ui.suggest, ui.invent):
            widget.setEnabled(self._index >= 0)
        what = [item.base] * (item.base not in ("", item.name)) + [equipment.summary(c.rules, item)]
        ui.kind.setText(" · ".join(filter(None, what)))
        sockets = max(qualities.sockets(c), len(item.qualities))
        controls.set_range(ui.gems, 0, sockets)
        controls.write(ui.gems, len(item.qualities))
        self._sockets.show(range(min(sockets, len(item.qualities) + 1) if self._index >= 0 else 0))
        self._qualities.show(list(offered(self.its_setting(), "qualities").values()))
        self._show_quality()
        self._show_socket()

    def _show_quality(self) -> None:
        c, quality = self.doc.value, self.ui.qualities.current
        reason = forge.why_not_place(c, self._index, quality) if quality and self._index >= 0 else ""
        self.ui.place.setEnabled(bool(quality) and self._index >= 0 and (c.permission or not reason))
        show_html(self.ui.text, entry_html(quality, reason, brief=True))

    def _show_socket(self) -> None:
        ui, filled = self.ui, self._quality.exists
        own = filled and self._quality.value.source == "own"
        ui.remove.setVisible(filled)
        ui.edit.setVisible(own)
        if not own:
            ui.left.setCurrentWidget(ui.choosing)
        if self.editor:
            self.editor.invalidate()
        self.choice.follow()

    def _place(self, quality: Quality) -> bool:
        index = self._index
        placed = index >= 0 and self.doc.apply(f"Set {quality.name}", lambda c: forge.place(c, index, quality))
        if placed:
            self.ui.sockets.select(len(self._gear.qualities) - 1)
            if quality.question:
                self.choice.ui.answer.setFocus()
        return placed

    def _invent(self) -> None:
        name = unused_name("My Quality", (quality.name for quality in self._gear.qualities))
        if self._place(Quality(name, effects=(Fits(),))):
            self._edit()

    def _edit(self) -> None:
        self.editor = self.editor or self.put(
            self.ui.editor_slot, EntryEditor(self._quality, self.session, self.its_setting)
        )
        self.ui.left.setCurrentWidget(self.ui.inventing)
        self.editor.start_typing()

    def _remove(self) -> None:
        address, socket = ("gear", self._index, "qualities"), self.ui.sockets.current
        self.doc.apply(f"Take out {self._quality.value.name}", lambda c: remove_at(c, address, socket))

    def _suggest_name(self) -> None:
        def rename(c: Character) -> Character:
            return forge.name_item(c, self._index, generate.legend_name(c, self.its_setting(), self.session.rng))

        self.doc.apply("Suggest a name of legend", rename)
