"""Who the character is: name, rank, Setting, Species, languages, portrait, notes and optional rules."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from davegui.models.documents.document import Source, part_at
from davegui.models.session import Session
from davegui.rules.basics.values import append_at, key
from davegui.rules.building import creation, generate, updates
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, unmet
from davegui.rules.setting.setting import find, offered
from davegui.views.binding import controls
from davegui.views.binding.switches import switch_fields
from davegui.views.binding.view import View
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.prose import entry_html, paragraph, show_html
from davegui.views.files import dialogs, portraits


class ConceptPage(View[Character]):
    form = "character/concept"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session, switch_fields(creation.switch_rule))
        ui = self.ui
        self.choice = self.put(ui.choice_slot, ChoiceBox(part_at(doc, lambda: ("species",)), session))
        ui.species.setPlaceholderText("Choose a Species")
        controls.listen(ui.species, self._choose_species)
        controls.listen(ui.setting, self._choose_setting)
        choose = partial(portraits.choose, self, doc)
        self.on_click(
            surprise=self._surprise,
            random_name=lambda: doc.apply("Suggest a name", lambda c: replace(c, name=self._random_name() or c.name)),
            add_language=self._offer_languages,
            portrait=choose,
            choose_portrait=choose,
            paste_portrait=lambda: portraits.take(self, doc, QGuiApplication.clipboard().mimeData()),
            remove_portrait=lambda: doc.apply("Remove the portrait", lambda c: replace(c, portrait=b"")),
        )
        self.setFocusProxy(ui.name)

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        ui.directors.setEnabled(c.rank == "star")
        ui.switches.setEnabled(not c.seat)
        ui.switches_label.setText("The Table's rules" if c.seat else "Optional rules")
        ui.flavour.setVisible(c.rules.contamination)
        ui.languages_count.setText(f"{len(c.languages)} of {figures.languages_allowed(c)}")
        ui.portrait.show_picture(c.portrait)
        ui.remove_portrait.setEnabled(bool(c.portrait))
        controls.fill(ui.setting, self.session.setting_options(c.setting), key(c.setting))

        controls.fill_entries(ui.species, offered(self.its_setting(), "species"), c.species)
        html = paragraph("A Species may ask for a Stat, give free Boons or Edges, and have a drawback.", tone="muted")
        if c.species:
            gifts = (paragraph(gift.text, f"{gift.title}:") for gift in (*c.species_boons, *c.species_edges))
            html = entry_html(c.species, unmet(traits(c), c.species), brief=True, more="".join(gifts))
        show_html(ui.species_text, html)
        self.choice.follow()

    def _choose_species(self) -> None:
        if species := find(self.its_setting(), "species", controls.read(self.ui.species) or ""):
            self.doc.apply(f"Become {species.name}", lambda c: creation.choose_species(c, self.its_setting(), species))

    def _choose_setting(self) -> None:
        if setting := self.session.library.get(controls.read(self.ui.setting)):
            self.doc.apply(f"Move to the Setting {setting.name}", lambda c: updates.take_setting(c, setting))

    def _random_name(self) -> str:
        return generate.name(self.its_setting(), self.session.rng)

    def _surprise(self) -> None:
        self.doc.apply(
            "Surprise me", lambda c: generate.finish(updates.blank_like(c), self.its_setting(), self.session.rng)
        )

    def _offer_languages(self) -> None:
        def add(language: str) -> None:
            self.doc.apply(f"Speak {language}", lambda c: append_at(c, ("languages",), language))

        spoken = set(map(key, traits(self.doc.value).languages))
        others = [language for language in self.its_setting().languages if key(language) not in spoken]
        dialogs.drop_menu(self.ui.add_language, [(language, partial(add, language)) for language in others])
