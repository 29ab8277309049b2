"""Doing something to another character, who may sit at the same Table or have a file of their own."""

from functools import partial
from typing import Literal

from davegui.models.documents.crowd import seated
from davegui.models.documents.document import Source, holds
from davegui.models.documents.workspace import Whereabouts, Workspace
from davegui.models.rolling.live_roll import Party
from davegui.rules.basics.words import joined
from davegui.rules.character.character import Character
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table
from davegui.rules.play import abilities, changes
from davegui.rules.play.abilities import Action

# A stranger is somebody who is not open here, and whose player has to be told.
Aim = Literal["myself", "stranger"] | Whereabouts
STRANGER: tuple[Aim, str] = ("stranger", "Someone else, not open here")


def others(workspace: Workspace, who: Source[Character]) -> list[tuple[Aim, str]]:
    """A member's Table, or for a character with a file of its own, everybody else who is open."""
    here = workspace.whereabouts(who)
    near = (
        (at, character) for at, character in workspace.characters() if not here.seat or at.document == here.document
    )
    return [(at, character.title) for at, character in near if at != here]


def party_at(workspace: Workspace, who: Source[Character], aim: Aim | None) -> Party:
    if isinstance(aim, Whereabouts):
        found = workspace.character(aim)
        return found if found and found.exists else None
    return who if aim == "myself" else None


def use_ability(who: Source[Character], action: Action, target: Party) -> str:
    """What came of it, or "" if it is refused."""
    ability = action.ability
    name = f"Use {action.name}"
    other = target if ability.is_aimed and not who.is_same(target) else None
    before = target.value if target else None
    user = who.value
    root = who.root
    with root.batch(name):
        if not who.apply(name, lambda character: abilities.use(character, action, before)):
            return ""
        give = partial(abilities.receive, action=action)
        if other:
            other.apply(name, give)
        elif ability.target == "allies" and holds(root, Table):
            seated(root, lambda: fight.allies(root.value, who.value)).apply(name, give)
    if other and before:
        return f"{action.name}, on {before.title} — {changes.describe(before, other.value)}."
    if action.item is not None:
        return f"{action.name} — {changes.describe(user, who.value)}."
    untold = (ability.is_aimed and target is None) or (ability.target == "allies" and not who.value.seat)
    return joined(". ", f"{action.name} — {ability}", "Tell whoever else it reaches." if untold else "")
