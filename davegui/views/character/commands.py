"""The commands of the Character menu, which the character's pages also offer."""

from functools import partial

from msgspec.structs import replace

from davegui.models.app_context import AppContext, today
from davegui.models.documents.document import Source
from davegui.models.new_documents import finished_at_random
from davegui.rules.building import advancement
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits


def finish(doc: Source[Character], context: AppContext) -> None:
    """Make all of the character's remaining creation choices at random. This is the "Finish for me" command."""
    doc.apply("Finish for me", lambda character: finished_at_random(context, context.setting_of(character), character))


def award_session(doc: Source[Character], context: AppContext) -> None:
    """Award the XP for one game session, and tell the player how much XP there is to spend."""
    if doc.apply("Award a game session", lambda character: advancement.award_session_once(character, today())):
        context.message.emit(f"{doc.value.title} has {traits(doc.value).xp_left:,} XP to spend.")


def toggle_permission(doc: Source[Character]) -> None:
    """Turn the Director's permission on or off."""
    on = not doc.value.permission
    doc.apply(f"Turn {'on' if on else 'off'} the Director's permission", partial(replace, permission=on))
