"""The dice beside a character's name."""

from msgspec.structs import replace

from davegui.rules.building import generate
from davegui.rules.character.character import Character
from davegui.views.binding.form import Form
from davegui.views.binding.view import View


class NameSuggester:
    def __init__(self, page: View[Character, Form]) -> None:
        self._page = page
        self._suggested = ""  # nobody wrote it, so it can be replaced without a word

    def __call__(self) -> None:
        page = self._page
        character = page.doc.value
        if name := generate.name(page.session.setting_of(character), page.session.rng):
            apply = page.discard if character.name.strip() and character.name != self._suggested else page.doc.apply
            self._suggested = name
            apply("Suggest a name", lambda character: replace(character, name=name))
