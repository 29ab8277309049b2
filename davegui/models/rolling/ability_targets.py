"""Choosing a target for an ability, and using it. The target may be at the same Table or in another open file."""

from functools import partial
from typing import Literal

from davegui.models.documents.character_sources import group_at_seats
from davegui.models.documents.document import Source, holds
from davegui.models.documents.linked_steps import one_action
from davegui.models.documents.workspace import CharacterLocation, Workspace
from davegui.models.rolling.live_roll import Party
from davegui.rules.basics.words import joined, sentence
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import abilities, outcomes
from davegui.rules.play.abilities import UsableAbility

TargetChoice = Literal["myself"] | CharacterLocation


def possible_targets(workspace: Workspace, user: Source[Character]) -> list[tuple[TargetChoice, str]]:
    """Return the location and name of each character that `user` can target.

    For a member of a Table, these are the other members. For anybody else, they are all the other open characters.
    """
    here = workspace.location_of(user)
    return [
        (location, character.title)
        for location, character in workspace.characters()
        if location != here and (not here.seat or location.document == here.document)
    ]


def others_within_reach(workspace: Workspace, user: Source[Character]) -> list[Source[Character]]:
    """Return a Source for each of the `possible_targets`."""
    found = (target_source(workspace, user, choice) for choice, _ in possible_targets(workspace, user))
    return [each for each in found if each]


def target_source(workspace: Workspace, user: Source[Character], choice: TargetChoice | None) -> Party:
    """Return a Source for the chosen target, or None if the target is not open or no longer exists."""
    if isinstance(choice, CharacterLocation):
        found = workspace.character(choice)
        return found if found and found.exists else None
    return user if choice == "myself" else None


def use_ability(user: Source[Character], action: UsableAbility, target: Party) -> str:
    """Use an ability on a target, and return a message that says what happened, or "" if the use is refused."""
    ability = action.ability
    name = f"Use {action.name}"
    other = target if ability.needs_target and not user.is_same(target) else None
    before = target.value if target else None
    user_before = user.value
    root = user.root
    with one_action(name, root, other.root if other else root):
        if not user.apply(name, lambda character: abilities.use(character, action, before)):
            return ""
        give = partial(abilities.apply_to_target, action=action)
        if other:
            other.apply(name, give)
        elif ability.target == "allies" and holds(root, Table):
            from davegui.rules.directing import fight  # A player's start does not need this.

            group_at_seats(root, lambda: fight.allies(root.value, user.value)).apply(name, give)
    if other and before:
        return f"Used on {before.title}. {outcomes.describe(before, other.value)}."
    reaches_unopened = (ability.needs_target and target is None) or (ability.target == "allies" and not user.value.seat)
    does = sentence(ability.description) if action.item is None or reaches_unopened else ""
    changes = outcomes.summary(user_before, user.value, outcomes.changes_to_belongings(user_before, user.value))
    return joined(" ", does, sentence(changes), "Tell whoever else it reaches." if reaches_unopened else "")
