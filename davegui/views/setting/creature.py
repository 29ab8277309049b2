"""One of the bestiary: its stat block beside the list, and the character pages that build it."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from davegui.models.documents.creature import creature_of
from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.entries import Entry
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.secrecy import unveiled
from davegui.rules.setting.setting import Setting
from davegui.sheet.wording.handbook import beast_of
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import Panel, View
from davegui.views.character.builder import Builder
from davegui.views.entries.prose import heading, paragraph
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.prose_pane import ProsePane


def _block_html(creature: Creature, setting: Setting) -> str:
    brief = beast_of(creature, setting).brief
    parts = [heading(brief.name), paragraph(" · ".join((brief.rank, *brief.about)), tone="muted")]
    parts.append(paragraph(brief.stats.worded(" · "), "Stats", "accent"))
    parts.append(paragraph(" · ".join(f"{fact.caption} {fact.value}" for fact in brief.figures)))
    return "".join(parts + [paragraph(" · ".join(items), title, "accent") for title, items in brief.lists.items()])


class CreatureForm(Form):
    file = "setting/creature"
    edits = (Creature,)

    block: ProsePane
    text: QPlainTextEdit
    build: QPushButton


class CreatureCard(View[Entry, CreatureForm]):
    def __init__(
        self, doc: Source[Entry], session: Session, setting: Callable[[], Setting], build: Callable[[], object]
    ) -> None:
        super().__init__(CreatureForm, doc, session)
        self._setting = setting
        on_click(self.ui.build, build)

    def refresh(self) -> None:
        if isinstance(creature := self.doc.value, Creature):
            self.ui.block.show_html(_block_html(creature, self._setting()))


class CreaturePagesForm(Form):
    file = "setting/creature_pages"

    back: QPushButton
    hint: ElidedLabel
    builder_slot: QWidget


class CreaturePages(Panel[CreaturePagesForm]):
    def __init__(self, doc: Source[Setting], identity: str, session: Session, leave: Callable[[], object]) -> None:
        super().__init__(CreaturePagesForm, session)
        setting_id = session.new_id()
        lent = session.library.lent
        lent[setting_id] = lambda: unveiled(doc.value)
        self.destroyed.connect(lambda: lent.pop(setting_id))
        self.builder = embed(
            self.ui.builder_slot, Builder, creature_of(doc, identity, setting_id), session, of_creature=True
        )
        self.builder.open_page("concept")
        self.ui.hint.setText(f"It is kept in {title_of(doc.value)} as you go. No budget binds it.")
        on_click(self.ui.back, leave)
        self.setFocusProxy(self.builder)
