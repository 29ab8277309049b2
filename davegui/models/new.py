"""New documents of each kind, opened in the workspace. Each is somebody or something that did not exist before."""

from msgspec.structs import replace

from davegui.models.documents.document import Document, Source
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.values import Refused, unused_name
from davegui.rules.building import creation, generate, updates
from davegui.rules.character.character import Character
from davegui.rules.directing import campaign
from davegui.rules.setting import editing
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import Saved, default_setting


def opened(session: Session, value: Saved, unsaved: bool = False) -> Document[Saved]:
    return session.workspace.add(replace(value, id=session.new_id()), unsaved=unsaved)


def _blank_character(setting: Setting, rank: Rank) -> Character:
    return replace(creation.new_character(setting), rank=rank)


def character(session: Session, setting: Setting, rank: Rank) -> None:
    opened(session, _blank_character(setting, rank))


def _surprise(session: Session, setting: Setting, blank: Character) -> None:
    """One undo leads back to the blank character."""
    try:
        made = generate.finish(replace(blank, species=None, species_boons=(), species_edges=()), setting, session.rng)
    except Refused as reason:
        session.told.emit(str(reason))
    else:
        doc = opened(session, blank)
        doc.apply("Surprise me", lambda before: replace(made, id=before.id))
        doc.random_value = doc.value


def surprise_in(session: Session, setting: Setting, rank: Rank) -> None:
    _surprise(session, setting, _blank_character(setting, rank))


def surprise_again(session: Session, doc: Source[Character]) -> None:
    """A character that holds anybody's work is left as it is, and the stranger gets a tab of their own."""
    character = doc.value
    blank = updates.blank_like(character)
    is_blank = (
        replace(character, id="", seat=0, permission=False, species=None, species_boons=(), species_edges=()) == blank
    )
    if not (is_blank or (character is doc.root.random_value and doc.root.path is None)):
        _surprise(session, session.setting_of(character), blank)
    elif doc.apply(
        "Surprise me",
        lambda _: replace(generate.finish(blank, session.setting_of(character), session.rng), id=character.id),
    ):
        doc.root.random_value = doc.value


def table(session: Session, setting: Setting) -> None:
    opened(session, campaign.new_table(setting))


def setting(session: Session, like: Setting | None = None) -> Document[Saved]:
    if like is None or like is default_setting():
        like = editing.new_setting(default_setting())
    name = unused_name(f"My {like.name.removeprefix('My ')}", session.library.names())
    return opened(session, replace(like, name=name))


def duplicate(session: Session, value: Saved) -> None:
    taken = [*(title_of(doc.value) for doc in session.workspace.documents), *session.library.names()]
    opened(session, replace(value, name=unused_name(f"{title_of(value)} copy", taken)), unsaved=True)
