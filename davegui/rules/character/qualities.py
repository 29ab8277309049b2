"""The rules for Qualities on Trademark Items: how many a character may have, where they fit, and which work."""

from davegui.rules.basics.effects import Fits
from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import CODES
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import english_list, with_count
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, why_unmet

FORGEABLE = ("weapon", "armor", "shield")


def earned_count(character: Character) -> int:
    """Return how many Qualities the character's total XP has earned."""
    return max(0, traits(character).xp_earned) // character.rules.quality_xp


def placed_count(character: Character) -> int:
    """Return how many Qualities are on the character's gear."""
    return sum(len(item.qualities) for item in character.build.gear)


def socket_count(character: Character) -> int:
    """Return how many Qualities one item can hold, which depends on Presence."""
    return traits(character).stats.presence * character.rules.sockets_per_presence


def item_limit(character: Character) -> int:
    """Return how many Trademark Items a character of this rank may have."""
    return character.rules.of_rank(character.rank, "items")


def trademark_items(character: Character) -> list[Gear]:
    """Return the character's gear that has Qualities."""
    return [item for item in character.build.gear if item.qualities]


def fits(rule: Fits, item: Gear) -> bool:
    """Return whether `item` is the kind of gear that a Quality's Fits effect asks for."""
    weapon = item.kind == "weapon"
    return (
        item.kind in FORGEABLE
        and getattr(rule, item.kind)
        and (rule.range == "any" or (weapon and item.range == rule.range))
        and (not rule.bladed or (weapon and item.bladed))
        and (not rule.throwable or (item.throwable and item.kind != "armor"))
        and (not weapon or CODES.index(item.code) <= CODES.index(rule.highest_code))
    )


def why_wrong_gear(item: Gear, quality: Quality) -> str:
    """Return why `item` is not the kind of gear that `quality` is for, or "" if it is."""
    for rule in quality.effects_of(Fits) or [Fits()]:
        if not fits(rule, item):
            return f"{quality.name} needs {rule.gear}"
    return ""


def why_not_fit(character: Character, item: Gear, quality: Quality, other_qualities: tuple[Quality, ...]) -> str:
    """Return why `quality` cannot be on `item` together with `other_qualities`, or "" if it can."""
    if reason := why_wrong_gear(item, quality):
        return reason
    question = quality.question
    if (
        question
        and question.closed
        and quality.choice
        and name_key(quality.choice) not in map(name_key, question.options)
    ):
        return f"{quality.name} must be {english_list(question.options, 'or')}"
    same_name = [other for other in other_qualities if name_key(other.name) == name_key(quality.name)]
    if same_name and not character.rules.qualities_repeat:
        if not (question and question.repeats):
            return f"{item.title} already has {quality.name}"
        if quality.choice and any(name_key(other.choice) == name_key(quality.choice) for other in same_name):
            return f"{item.title} already has {quality.title}"
        if question.closed and len(same_name) >= len(question.options):
            return f"{item.title} already has every kind of {quality.name}"
    return why_unmet(traits(character), quality)


def why_no_room(character: Character, items_before: int, socket: int, qualities_before: int) -> str:
    """Return why there is no room for a Quality in that socket, or "" if there is room.

    `items_before` and `qualities_before` count the Trademark Items and the placed Qualities that come ahead of it.
    """
    if not item_limit(character):
        return f"{character.rank.title()}s have no Trademark Items"
    if socket >= socket_count(character):
        presence = traits(character).stats.presence
        return f"An item holds {with_count(socket_count(character), 'Quality', 'Qualities')} at Presence {presence}"
    if items_before >= item_limit(character):
        return f"The limit is {with_count(item_limit(character), 'Trademark Item')}"
    if qualities_before >= earned_count(character):
        xp_needed = (qualities_before + 1) * character.rules.quality_xp
        return f"Needs {xp_needed:,} XP earned; you have {traits(character).xp_earned:,}"
    return ""


def broken_rules(character: Character) -> dict[tuple[str, int], str]:
    """Return the reason why each illegal Quality breaks a rule, keyed by item id and socket.

    Such Qualities are only reported. They stay on their items.
    """
    problems: dict[tuple[str, int], str] = {}
    legal_count = 0
    for items_before, item in enumerate(trademark_items(character)):
        legal_on_item: tuple[Quality, ...] = ()
        for socket, quality in enumerate(item.qualities):
            if reason := why_not_fit(character, item, quality, legal_on_item) or why_no_room(
                character, items_before, socket, legal_count
            ):
                problems[item.item_id, socket] = reason
            else:
                legal_on_item += (quality,)
                legal_count += 1
    return problems


def working_qualities(character: Character) -> list[tuple[str, Quality]]:
    """Return the Qualities that take effect, each with the id of its item."""
    if not character.rules.trademark_items:
        return []
    illegal = {} if character.permission else broken_rules(character)
    return [
        (item.item_id, quality)
        for item in trademark_items(character)
        for socket, quality in enumerate(item.qualities)
        if (item.item_id, socket) not in illegal
    ]
