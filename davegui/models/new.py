"""Creates new characters, Tables and Settings, each with an id of its own, and opens them in the workspace."""

from msgspec.structs import replace

from davegui.models.documents.document import Document, Source
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.values import Refused, unused_name
from davegui.rules.building import creation, generate, updates
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.directing import campaign
from davegui.rules.setting import editing
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import Saved, default_setting


def opened(session: Session, value: Saved, unsaved: bool = False) -> Document[Saved]:
    """Give the value a new id, and open it as a document that has no file yet."""
    return session.workspace.add(replace(value, id=session.new_id()), unsaved=unsaved)


def _blank_character(setting: Setting, rank: Rank) -> Character:
    return replace(creation.new_character(setting), rank=rank)


def character(session: Session, setting: Setting, rank: Rank) -> None:
    """Open a new, blank character."""
    opened(session, _blank_character(setting, rank))


def _open_random_character(session: Session, setting: Setting, blank: Character) -> None:
    """Open a random character in a new tab. One undo leads back to the blank character."""
    try:
        without_species = with_build(blank, species=None, species_boons=(), species_edges=())
        generated = generate.finish(without_species, setting, session.rng)
    except Refused as reason:
        session.told.emit(str(reason))
    else:
        doc = opened(session, blank)
        doc.apply("Surprise me", lambda before: replace(generated, id=before.id))
        doc.random_value = doc.value


def surprise_in(session: Session, setting: Setting, rank: Rank) -> None:
    """Open a new, random character of the given Setting and rank."""
    _open_random_character(session, setting, _blank_character(setting, rank))


def surprise_again(session: Session, doc: Source[Character]) -> None:
    """Replace a blank or untouched random character with another random character.

    A character that somebody has worked on is left unchanged, and the random character opens in a new tab.
    """
    character = doc.value
    blank = updates.blank_like(character)
    is_blank = (
        with_build(
            replace(character, id="", seat=0, permission=False), species=None, species_boons=(), species_edges=()
        )
        == blank
    )
    is_untouched_random = character is doc.root.random_value and doc.root.path is None

    def randomize(_: Character) -> Character:
        return replace(generate.finish(blank, session.setting_of(character), session.rng), id=character.id)

    if not (is_blank or is_untouched_random):
        _open_random_character(session, session.setting_of(character), blank)
    elif doc.apply("Surprise me", randomize):
        doc.root.random_value = doc.value


def table(session: Session, setting: Setting) -> None:
    """Open a new, empty Table."""
    opened(session, campaign.new_table(setting))


def setting(session: Session, template: Setting | None = None) -> Document[Saved]:
    """Open a new Setting with an unused name, as a copy of `template` or else based on the default Setting."""
    if template is None or template is default_setting():
        template = editing.new_setting(default_setting())
    name = unused_name(f"My {template.name.removeprefix('My ')}", session.library.names())
    return opened(session, replace(template, name=name))


def duplicate(session: Session, value: Saved) -> None:
    """Open an unsaved copy of a character, Table or Setting, with a new id and an unused name."""
    taken = [*(title_of(doc.value) for doc in session.workspace.documents), *session.library.names()]
    opened(session, replace(value, name=unused_name(f"{title_of(value)} copy", taken)), unsaved=True)
