"""The last step of creation: save, print, play."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics import odds
from davegui.rules.basics.words import percent
from davegui.rules.building import finishing
from davegui.rules.building.review import can_finish, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import pools, previews
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.prose import paragraph
from davegui.views.files import to_director
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.prose_pane import ProsePane


def _summary(character: Character) -> str:
    has = traits(character)
    attack = max(pools.attacks(character), key=previews.average_damage)
    chance = percent(odds.chance_to_pass(attack))
    parts = {
        "Stats:": has.stats.worded(),
        "Boons:": ", ".join(boon.title for boon in has.boons),
        "Edges:": ", ".join(held.title for held in has.edges.values()),
        "Secrets:": ", ".join(secret.title for secret in has.secrets),
        "Gear:": ", ".join(item.title for item in character.gear),
        "Best attack:": f"{attack.label}, {chance} to hit for {pools.damage_line(attack)}",
    }
    return "".join(paragraph(text, lead, "accent") for lead, text in parts.items())


class ReadyForm(Form):
    file = "character/ready"

    verdict: QLabel
    save: QPushButton
    send: QPushButton
    print: QPushButton
    export: QPushButton
    play: QPushButton
    summary: ProsePane


class ReadyPage(View[Character, ReadyForm]):
    def __init__(self, doc: Source[Character], session: Session, play: Callable[[], object]) -> None:
        super().__init__(ReadyForm, doc, session)
        ui = self.ui
        self._play = play
        on_click(ui.save, self._save)
        on_click(ui.send, lambda: to_director.send(self, session, doc.value))
        on_click(ui.print, session.print_wanted.emit)
        on_click(ui.export, session.export_wanted.emit)
        on_click(ui.play, self._start_playing)
        session.workspace.changed.connect(self.invalidate)
        self.setFocusProxy(ui.save)

    def refresh(self) -> None:
        character = self.doc.value
        root = self.doc.root
        verdict = f"{character.title} is ready."
        if not finishing.is_finished(character):
            verdict += " Saving here, or starting to play, locks the choices against stray clicks."
        if can_finish(review(character)):
            verdict = "Some choices are still open: they are listed below. Finish for me makes them."
        self.ui.verdict.setText(verdict)
        self.ui.save.setText("Save…" if root.path is None else "Save" if root.unsaved else "Saved")
        self.ui.summary.show_html(_summary(character))

    def _save(self) -> None:
        """Creation ends only once the dialog has not been cancelled."""
        self.session.save_wanted.emit()
        character = self.doc.value
        if self.doc.root.path and not (self.doc.root.unsaved or character.finished or can_finish(review(character))):
            self.doc.apply("Finish creation", finishing.finish)
            self.session.save_wanted.emit()

    def _start_playing(self) -> None:
        self.doc.apply("Finish creation", finishing.finish)
        self._play()
