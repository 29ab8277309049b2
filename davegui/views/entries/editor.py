"""One form for writing any kind of entry. It shows the fields that the entry has."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout

from davegui.models.documents.document import Source
from davegui.models.items.fields import Field, stored
from davegui.models.session import Session
from davegui.rules.basics.entries import Concept, Edge, Entry, Gear, Secret
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import Refused, key
from davegui.rules.setting.setting import Setting, offered
from davegui.views.binding import controls
from davegui.views.binding.view import View
from davegui.views.entries.effects import EffectsEditor

# The fields of Gear that only some kinds have a use for.
GEAR_FIELDS = {
    "code": ("weapon", "shield"),
    "range": ("weapon",),
    "bladed": ("weapon",),
    "throwable": ("weapon", "shield"),
    "contaminates": ("weapon",),
    "armor": ("armor", "shield"),
    "use": ("other",),
    "restores": ("other",),
}


def _with_stats(concept: Concept, words: tuple[str, ...]) -> Concept:
    for word in words:
        if not any(stat.startswith(key(word)) for stat in STATS):
            raise Refused(f"“{word}” is no Stat. They are Vigor, Agility, Smarts and Presence.")
    return replace(concept, stats=tuple(stat for word in words for stat in STATS if stat == key(word)))


def _shows(entry: Entry, field: str) -> bool:
    if isinstance(entry, Gear) and field in GEAR_FIELDS:
        return entry.kind in GEAR_FIELDS[field] and (field != "restores" or entry.use == "healing")
    return field in entry.__struct_fields__


class EntryEditor(View[Entry]):
    form = "entries/editor"

    def __init__(
        self,
        doc: Source[Entry],
        session: Session,
        setting: Callable[[], Setting],
        special: Mapping[str, Field] | None = None,
    ) -> None:
        super().__init__(doc, session, {"stats": Field(stored("stats").get, _with_stats), **(special or {})})
        self._setting = setting
        self._fields = self.findChild(QFormLayout, "fields")
        self._visible: list[bool] = []
        self.effects = self.put(self.ui.effects_slot, EffectsEditor(doc, session, setting))

    def prepare(self) -> None:
        if isinstance(self.doc.value, Secret):
            crafts = offered(self._setting(), "crafts").values()
            controls.fill(self.ui.craft, ((craft.name, craft.name) for craft in crafts))

    def refresh(self) -> None:
        entry = self.doc.value
        visible = [_shows(entry, widget.property("field")) for widget in self.binder.widgets]
        if visible != self._visible and isinstance(self._fields, QFormLayout):
            self._visible = visible
            for widget, shown in zip(self.binder.widgets, visible, strict=True):
                self._fields.setRowVisible(widget, shown)
        self.ui.text_label.setText("Benefit" if isinstance(entry, Edge) else "Text")
        self.ui.effects_slot.setVisible(not isinstance(entry, Concept))
        self.effects.invalidate()

    def start_typing(self) -> None:
        self.ui.name.setFocus()
        self.ui.name.selectAll()
