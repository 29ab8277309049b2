"""A Setting that somebody has sent: what it is, what has changed since the copy on this computer, and a way in."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models import new
from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.numbers import USUAL, changed_numbers
from davegui.rules.basics.values import key
from davegui.rules.basics.words import count
from davegui.rules.setting.changes import list_changes, setting_changes
from davegui.rules.setting.look import emblem_icon
from davegui.rules.setting.secrecy import hidden_lost, players_copy
from davegui.rules.setting.setting import LISTS, SHELF_WORDS, Setting, offered
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.prose import heading, paragraph
from davegui.views.files import installing
from davegui.views.printing import settings
from davegui.views.theme import glyph_pixmap, px
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.prose_pane import ProsePane

MOST_CHANGES = 200  # that are spelt out
LONGEST = 1500  # letters of one of them


class ArrivalForm(Form):
    file = "setting/arrival"

    emblem: QLabel
    name: ElidedLabel
    standing: QLabel
    details: ProsePane
    edit: QPushButton
    handbook: QPushButton
    take: QPushButton
    make: QPushButton


def _part(title: str, lines: list[str]) -> str:
    shown = [line if len(line) <= LONGEST else line[:LONGEST] + "…" for line in lines[:MOST_CHANGES]]
    if len(lines) > MOST_CHANGES:
        shown.append(f"…and {len(lines) - MOST_CHANGES:,} more")
    return heading(title) + "".join(paragraph(f"• {line}") for line in shown) if lines else ""


def _html(setting: Setting, earlier: Setting | None) -> str:
    sizes = (f"{SHELF_WORDS[shelf]} {size:,}" for shelf in LISTS if (size := len(offered(setting, shelf))))
    house_rules = setting.house_rules.strip()
    parts = [paragraph(setting.text), paragraph(" · ".join(sizes), tone="muted")]
    parts.append(_part("Changed since your copy", setting_changes(earlier, setting) if earlier else []))
    parts.append(heading("House rules") + paragraph(house_rules) if house_rules else "")
    parts.append(_part("Numbers that differ from the usual", changed_numbers(USUAL, setting.rules)))
    if earlier is None and setting.builds_on_default:
        parts.append(_part("Beside the default Setting", list_changes(default_setting(), setting)))
    return "".join(parts)


class ArrivalPage(View[Setting, ArrivalForm]):
    def __init__(
        self, doc: Source[Setting], session: Session, edit: Callable[[], object], close: Callable[[], object]
    ) -> None:
        super().__init__(ArrivalForm, doc, session)
        self._close = close
        session.library.forget()
        self._earlier = self._here()  # kept, so that the changes are still listed once they are taken
        on_click(self.ui.edit, edit)
        on_click(self.ui.handbook, lambda: settings.export_handbook(self, session, doc.value, for_director=False))
        on_click(self.ui.take, self._take)
        on_click(self.ui.make, self._make)
        self.setFocusProxy(self.ui.make)

    def _here(self) -> Setting | None:
        """This computer's copy of it, or else whatever has its name."""
        library = self.session.library
        installed = library.copy_of(self.doc.value)
        return installed.setting if installed else library.get(self.doc.value.name)

    def _is_current(self) -> bool:
        here = self._here()
        return here is not None and self.doc.value in (here, players_copy(here, default_setting()))

    def _loses_secrets(self, here: Setting) -> bool:
        return hidden_lost(here, self.doc.value, default_setting()) > 0

    def _standing(self) -> str:
        setting = self.doc.value
        here = self._here()
        if not key(setting.name):
            return "It has no name, so it cannot be installed. Edit it to give it one."
        if here is None:
            return "It is not installed on this computer."
        if here == setting:
            return "Your copy is up to date." if self._earlier else "It is new here, and has been installed."
        if self._is_current():
            return "This is the players' copy of your Setting. Yours is kept, with all that is the Director's only."
        if here.identity != setting.identity:
            return f"A different Setting called {here.name} is installed. This one would take its place."
        if self._loses_secrets(here):
            return "Your copy has entries that are the Director's only, and this one lacks some. Updating drops them."
        changes = len(setting_changes(here, setting))
        places = count(changes, "place") if changes else "nothing that a player sees"
        return f"It differs from your copy in {places}. Making a character updates your copy."

    def refresh(self) -> None:
        ui = self.ui
        setting = self.doc.value
        here = self._here()
        if here and not self._is_current():  # the file has been replaced by a newer one
            self._earlier = here
        has_emblem = setting.look.emblem != "none"
        ui.emblem.setVisible(has_emblem)
        if has_emblem:
            ui.emblem.setPixmap(glyph_pixmap(emblem_icon(setting.look.emblem), "accent", px(34)))
        ui.name.setText(title_of(setting))
        ui.standing.setText(self._standing())
        is_earlier = self._earlier is not None and self._earlier.identity == setting.identity
        ui.details.show_html(_html(setting, self._earlier if is_earlier else None))
        ui.take.setVisible(not self._is_current() and bool(key(setting.name)))
        ui.take.setText("Update my copy" if is_earlier else "Install it")
        ui.make.setEnabled(bool(key(setting.name)))

    def _take(self) -> None:
        """The page has said what changes. Only what it cannot show is asked about."""
        here = self._here()
        setting = self.doc.value
        is_ordinary = here is not None and here.identity == setting.identity and not self._loses_secrets(here)
        if (path := self.doc.root.path) and not self._is_current():
            installing.install(self, self.session, setting, path, here if is_ordinary else None)

    def _make(self) -> None:
        self._take()
        if self._is_current():
            new.character(self.session, self.doc.value, "star")
            self._close()
