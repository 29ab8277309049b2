"""Creates new characters, Tables and Settings, each with an id of its own, and opens them in the workspace."""

from pathlib import Path

from msgspec.structs import replace

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, Source
from davegui.models.documents.workspace import title_of
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.values import Refused, unused_name
from davegui.rules.building import creation, setting_updates
from davegui.rules.building.companions import with_new_ids
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.directing import table_setting
from davegui.rules.directing.table import Table
from davegui.rules.setting import editing
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import FileValue, default_setting, load


def open_new(context: AppContext, value: FileValue, unsaved: bool = False) -> Document[FileValue]:
    """Give the value a new id, and open it as a document that has no file yet."""
    new_id = context.new_id()
    value = with_new_ids(value, new_id) if isinstance(value, Character) else replace(value, id=new_id)
    return context.workspace.add(value, unsaved=unsaved)


def _blank_character(setting: Setting, rank: Rank) -> Character:
    return replace(creation.new_character(setting), rank=rank)


def _without_species(character: Character) -> Character:
    return with_build(character, species=None, species_boons=(), species_edges=())


def character(context: AppContext, setting: Setting, rank: Rank) -> None:
    """Open a new, blank character."""
    open_new(context, _blank_character(setting, rank))


def finished_at_random(context: AppContext, setting: Setting, character: Character) -> Character:
    """Return the character with its remaining creation choices made at random."""
    from davegui.rules.building.random_characters import finish_at_random  # Most starts do not need this.

    return finish_at_random(character, setting, context.rng)


def _open_random_character(context: AppContext, setting: Setting, blank: Character) -> None:
    """Open a random character in a new tab. One undo leads back to the blank character."""
    try:
        generated = finished_at_random(context, setting, _without_species(blank))
    except Refused as reason:
        context.message.emit(str(reason))
    else:
        doc = open_new(context, blank)
        doc.apply("Surprise me", lambda before: replace(generated, id=before.id))
        doc.random_value = doc.value


def surprise_in(context: AppContext, setting: Setting, rank: Rank) -> None:
    """Open a new, random character of the given Setting and rank."""
    _open_random_character(context, setting, _blank_character(setting, rank))


def surprise_again(context: AppContext, doc: Source[Character]) -> None:
    """Replace a blank or untouched random character with another random character.

    A character that somebody has worked on is left unchanged, and the random character opens in a new tab.
    """
    character = doc.value
    blank = setting_updates.blank_like(character)
    is_blank = _without_species(replace(character, id="", seat=0, permission=False)) == blank
    is_untouched_random = character is doc.root.random_value and doc.root.path is None

    def randomize(_: Character) -> Character:
        return replace(finished_at_random(context, context.setting_of(character), blank), id=character.id)

    if not (is_blank or is_untouched_random):
        _open_random_character(context, context.setting_of(character), blank)
    elif doc.apply("Surprise me", randomize):
        doc.root.random_value = doc.value


def table(context: AppContext, setting: Setting) -> None:
    """Open a new, empty Table."""
    open_new(context, table_setting.new_table(setting))


def ready_evening(context: AppContext, path: Path) -> None:
    """Open a ready evening as a new Table. Its Stars get new ids, so that each group's files are its own."""
    shipped = load(path)
    assert isinstance(shipped, Table)
    open_new(context, replace(shipped, cast=tuple(with_new_ids(each, context.new_id()) for each in shipped.cast)))


def setting(context: AppContext, template: Setting | None = None) -> Document[FileValue]:
    """Open a new Setting with an unused name, as a copy of `template` or else based on the default Setting."""
    if template is None or template is default_setting():
        template = editing.new_setting(default_setting())
    name = unused_name(f"My {template.name.removeprefix('My ')}", context.installed_settings.names())
    return open_new(context, replace(template, name=name))


def duplicate(context: AppContext, value: FileValue) -> None:
    """Open an unsaved copy of a character, Table or Setting, with a new id and an unused name."""
    taken = [*(title_of(doc.value) for doc in context.workspace.documents), *context.installed_settings.names()]
    open_new(context, replace(value, name=unused_name(f"{title_of(value)} copy", taken)), unsaved=True)
