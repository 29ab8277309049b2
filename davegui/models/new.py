"""New documents of each kind, opened in the workspace."""

from msgspec.structs import replace

from davegui.models.session import Session
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.values import Refused, unused_name
from davegui.rules.building import creation, generate
from davegui.rules.directing import campaign
from davegui.rules.setting import editing
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import default_setting


def character(session: Session, setting: Setting, rank: Rank) -> None:
    session.workspace.add(replace(creation.new_character(setting), rank=rank))


def surprise(session: Session, setting: Setting, rank: Rank) -> None:
    """One undo leads back to a blank character."""
    try:
        made = generate.surprise(setting, rank, session.rng)
    except Refused as reason:
        session.told.emit(str(reason))
    else:
        blank = replace(creation.new_character(setting), rank=rank)
        session.workspace.add(blank).apply("Surprise me", lambda _: made)


def table(session: Session, setting: Setting) -> None:
    session.workspace.add(campaign.new_table(setting))


def setting(session: Session, like: Setting | None = None) -> None:
    if like is None or like is default_setting():
        like = editing.new_setting(default_setting())
    name = unused_name(f"My {like.name.removeprefix('My ')}", session.library.names())
    session.workspace.add(replace(like, name=name))
