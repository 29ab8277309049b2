"""The command behind the dice button that suggests a random name for a character."""

from msgspec.structs import replace

from davegui.rules.building import random_characters
from davegui.rules.character.character import Character
from davegui.views.binding.form import Form
from davegui.views.binding.view import View


class NameSuggester:
    """A command that gives a page's character a random name, and tells the player if that replaces a typed name."""

    def __init__(self, page: View[Character, Form]) -> None:
        self._page = page
        self._suggested = ""  # the last suggestion, which may be replaced without telling the player

    def __call__(self) -> None:
        page = self._page
        character = page.doc.value
        if name := random_characters.random_name(page.context.setting_of(character), page.context.rng):
            is_players_own_name = character.name.strip() and character.name != self._suggested
            apply = page.apply_removal if is_players_own_name else page.doc.apply
            self._suggested = name
            apply("Suggest a name", lambda character: replace(character, name=name))
