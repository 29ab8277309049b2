"""Which of the Qualities on a character's gear belong where they are, and so take effect."""

from davegui.rules.basics.effects import Fits
from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import CODES
from davegui.rules.basics.values import key
from davegui.rules.basics.words import count, listed
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, unmet

FORGEABLE = ("weapon", "armor", "shield")


def earned(character: Character) -> int:
    return max(0, traits(character).xp_earned) // character.rules.quality_xp


def placed(character: Character) -> int:
    return sum(len(item.qualities) for item in character.gear)


def sockets(character: Character) -> int:
    return traits(character).stats.presence * character.rules.sockets_per_presence


def item_limit(character: Character) -> int:
    return character.rules.of_rank(character.rank, "items")


def trademarks(character: Character) -> list[int]:
    return [index for index, item in enumerate(character.gear) if item.qualities]


def fits(rule: Fits, item: Gear) -> bool:
    weapon = item.kind == "weapon"
    return (
        item.kind in FORGEABLE
        and getattr(rule, item.kind)
        and (rule.range == "any" or (weapon and item.range == rule.range))
        and (not rule.bladed or (weapon and item.bladed))
        and (not rule.throwable or (item.throwable and item.kind != "armor"))
        and (not weapon or CODES.index(item.code) <= CODES.index(rule.highest_code))
    )


def misfit(character: Character, item: Gear, quality: Quality, beside: tuple[Quality, ...]) -> str:
    """Why `quality` does not belong on `item` beside those others, or ""."""
    for rule in quality.each(Fits) or [Fits()]:
        if not fits(rule, item):
            return f"{quality.name} needs {rule.gear}"
    question = quality.question
    if question and question.closed and quality.choice and key(quality.choice) not in map(key, question.options):
        return f"{quality.name} must be {listed(question.options, 'or')}"
    twins = [other for other in beside if key(other.name) == key(quality.name)]
    if twins and not character.rules.qualities_repeat:
        if not (question and question.repeats):
            return f"{item.title} already has {quality.name}"
        if quality.choice and any(key(twin.choice) == key(quality.choice) for twin in twins):
            return f"{item.title} already has {quality.title}"
        if question.closed and len(twins) >= len(question.options):
            return f"{item.title} already has every kind of {quality.name}"
    return unmet(traits(character), quality)


def no_room(character: Character, item: int, socket: int, before: int) -> str:
    """Why that socket cannot hold a Quality when `before` others are placed ahead of it, or ""."""
    if not item_limit(character):
        return f"{character.rank.title()}s have no Trademark Items"
    if socket >= sockets(character):
        presence = traits(character).stats.presence
        return f"An item holds {count(sockets(character), 'Quality', 'Qualities')} at Presence {presence}"
    if item >= item_limit(character):
        return f"The limit is {count(item_limit(character), 'Trademark Item')}"
    if before >= earned(character):
        return (
            f"Needs {(before + 1) * character.rules.quality_xp:,} XP earned; you have {traits(character).xp_earned:,}"
        )
    return ""


def flags(character: Character) -> dict[tuple[int, int], str]:
    """The reason for each placed Quality that breaks a rule, by item and socket. They stay where they are."""
    found: dict[tuple[int, int], str] = {}
    sound = 0
    for order, index in enumerate(trademarks(character)):
        item = character.gear[index]
        beside: tuple[Quality, ...] = ()
        for socket, quality in enumerate(item.qualities):
            if reason := misfit(character, item, quality, beside) or no_room(character, order, socket, sound):
                found[index, socket] = reason
            else:
                beside, sound = (*beside, quality), sound + 1
    return found


def working(character: Character) -> list[tuple[int, Quality]]:
    """The Qualities that take effect, each with the index of its item."""
    if not character.rules.trademark_items:
        return []
    flagged = {} if character.permission else flags(character)
    return [
        (index, quality)
        for index in trademarks(character)
        for socket, quality in enumerate(character.gear[index].qualities)
        if (index, socket) not in flagged
    ]
