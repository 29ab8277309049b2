"""Trademark Items: the Qualities earned, where each can go, and which ones no longer belong."""

from msgspec.structs import replace

from davegui.rules.character import Award, Character
from davegui.rules.effects import Fits
from davegui.rules.entries import Gear, Quality
from davegui.rules.stats import BEST, CODES
from davegui.rules.traits import traits, unmet
from davegui.rules.values import append_at, key, put_at, refuse
from davegui.rules.words import count, listed

FORGEABLE = ("weapon", "armor", "shield")


def earned(c: Character) -> int:
    return max(0, traits(c).xp_earned) // c.rules.quality_xp


def placed(c: Character) -> int:
    return sum(len(item.qualities) for item in c.gear)


def waiting(c: Character) -> int:
    return max(0, earned(c) - placed(c))


def next_at(c: Character) -> int:
    """The XP earned at which there will be one more Quality to place."""
    return (max(earned(c), placed(c)) + 1) * c.rules.quality_xp


def sockets(c: Character) -> int:
    return traits(c).stats.presence * c.rules.sockets_per_presence


def item_limit(c: Character) -> int:
    return c.rules.of_rank(c.rank, "items")


def trademarks(c: Character) -> list[int]:
    return [index for index, item in enumerate(c.gear) if item.qualities]


def placeable(c: Character) -> int:
    """How many of the earned Qualities there could be room for."""
    return min(earned(c), item_limit(c) * sockets(c))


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


def misfit(c: Character, item: Gear, quality: Quality, beside: tuple[Quality, ...]) -> str:
    """Why `quality` does not belong on `item` beside those others, or ""."""
    for rule in quality.each(Fits) or [Fits()]:
        if not fits(rule, item):
            return f"{quality.name} needs {rule.gear}"
    question = quality.question
    if question and question.closed and quality.choice and key(quality.choice) not in map(key, question.options):
        return f"{quality.name} must be {listed(question.options, 'or')}"
    twins = [other for other in beside if key(other.name) == key(quality.name)]
    if twins and not c.rules.qualities_repeat:
        if not (question and question.repeats):
            return f"{item.title} already has {quality.name}"
        if quality.choice and any(key(twin.choice) == key(quality.choice) for twin in twins):
            return f"{item.title} already has {quality.title}"
        if question.closed and len(twins) >= len(question.options):
            return f"{item.title} already has every kind of {quality.name}"
    return unmet(traits(c), quality)


def _no_room(c: Character, item: int, socket: int, before: int) -> str:
    """Why that socket cannot hold a Quality when `before` others are placed ahead of it, or ""."""
    if not item_limit(c):
        return f"{c.rank.title()}s have no Trademark Items"
    if socket >= sockets(c):
        presence = traits(c).stats.presence
        return f"An item holds {count(sockets(c), 'Quality', 'Qualities')} at Presence {presence}"
    if item >= item_limit(c):
        return f"The limit is {count(item_limit(c), 'Trademark Item')}"
    if before >= earned(c):
        return f"Needs {(before + 1) * c.rules.quality_xp:,} XP earned; you have {traits(c).xp_earned:,}"
    return ""


def why_not_place(c: Character, index: int, quality: Quality) -> str:
    item = c.gear[index]
    others = len([each for each in trademarks(c) if each != index])
    return misfit(c, item, quality, item.qualities) or _no_room(c, others, len(item.qualities), placed(c))


def place(c: Character, index: int, quality: Quality) -> Character:
    if not c.permission:
        refuse(why_not_place(c, index, quality))
    return append_at(c, ("gear", index, "qualities"), quality)


def flags(c: Character) -> dict[tuple[int, int], str]:
    """The reason for each placed Quality that breaks a rule, by item and socket. They stay where they are."""
    found: dict[tuple[int, int], str] = {}
    sound = 0
    for order, index in enumerate(trademarks(c)):
        item = c.gear[index]
        beside: tuple[Quality, ...] = ()
        for socket, quality in enumerate(item.qualities):
            if reason := misfit(c, item, quality, beside) or _no_room(c, order, socket, sound):
                found[index, socket] = reason
            else:
                beside, sound = (*beside, quality), sound + 1
    return found


def working(c: Character) -> list[tuple[int, Quality]]:
    """The Qualities that take effect, each with the index of its item."""
    if not c.rules.trademark_items:
        return []
    flagged = {} if c.permission else flags(c)
    return [
        (index, quality)
        for index in trademarks(c)
        for socket, quality in enumerate(c.gear[index].qualities)
        if (index, socket) not in flagged
    ]


def has_open_socket(c: Character) -> bool:
    used = trademarks(c)
    return any(len(c.gear[index].qualities) < sockets(c) for index in used) or len(used) < item_limit(c)


def advice(c: Character) -> str:
    """What would let a Quality be placed, or "" when one can be placed now."""
    used = trademarks(c)
    if not item_limit(c):
        return f"{c.rank.title()}s have no Trademark Items. A Star can have {c.rules.star_items}."
    if not any(item.kind in FORGEABLE for item in c.gear):
        return "Qualities go on a weapon, a shield or armor. Get one on the Gear page first."
    if not has_open_socket(c):
        more = "Raise Presence to open one more on each item." if traits(c).stats.presence < BEST else ""
        return f"Every socket is filled. {more}".strip()
    if not waiting(c):
        return f"The next Quality comes at {next_at(c):,} XP earned: {next_at(c) - traits(c).xp_earned:,} to go."
    spare = len(used) < item_limit(c) and any(item.kind in FORGEABLE and not item.qualities for item in c.gear)
    if not spare and all(len(c.gear[index].qualities) >= sockets(c) for index in used):
        return "Your items are full. Get another weapon, shield or armor, or raise Presence."
    return ""


def name_item(c: Character, index: int, name: str) -> Character:
    """Give a name of legend, and remember what the thing is."""
    item = c.gear[index]
    return put_at(c, ("gear", index), replace(item, name=name, base=item.base or item.name))


def daydream(c: Character) -> Character:
    """A copy with XP enough to fill every socket, for trying things out."""
    wanted = (placed(c) + item_limit(c) * sockets(c)) * c.rules.quality_xp
    return append_at(c, ("awards",), Award(xp=max(0, wanted - traits(c).xp_earned)))
