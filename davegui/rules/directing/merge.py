"""A player's file and a Table's copy of it made one again, with the changes of both."""

import re
from calendar import timegm
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from davegui.rules.basics.words import joined
from davegui.rules.character.build import Award
from davegui.rules.character.character import Character
from davegui.rules.directing.past import Marks
from davegui.rules.directing.things import MONEY, Mark, Thing, Things, other_details, put_together, take_apart

Side = Literal["table", "player"]
Answer = Literal["table", "player", "both"]
Answers = Mapping[str, Answer]  # by the name of a Difference

SAME_WEEK = 5  # days; awards that are nearer than this are likely to be for one game session
_TABLES_SAY = ("play.", "gear", MONEY, "awards")  # where both changed one of these, the Table is likelier to be right


class Option(NamedTuple):
    """One way to settle a difference: its description, and the pieces of the character that it sets."""

    words: str
    things: Mapping[str, Thing | None]  # None for one that goes


class Difference(NamedTuple):
    """One thing that differs between a player's file and a Table's copy, with the ways to settle it."""

    name: str
    label: str
    table: str  # what the Table did or has, or "" if it left the thing alone
    player: str
    options: Mapping[Answer, Option]  # one, unless it is a question
    usual: Answer

    @property
    def is_question(self) -> bool:
        return len(self.options) > 1


def _has(thing: Thing | None, other: Thing | None) -> str:
    """In the words that tell it from the other."""
    if thing is None:
        return "not there"
    if other is None or other.mark == thing.mark:
        return thing.words or "there"
    if other.digest == thing.digest:
        return thing._replace(details="").words
    return joined(", ", thing.words, other_details(thing, other) if other.details == thing.details else "")


def _did(new: Thing | None, old: Thing | None) -> str:
    if new is None:
        return "removed"
    if old is None:
        return joined(" ", "added", new.words)
    return other_details(new, old) if new.words == old.words else f"{_has(old, new)} to {_has(new, old)}"


def _mark(thing: Thing | None) -> Mark | None:
    return thing.mark if thing else None


def _label(*things: Thing | None) -> str:
    return next(thing.label for thing in things if thing)


def _one_sided(name: str, side: Side, new: Thing | None, old: Thing | None) -> Difference:
    did = _did(new, old)
    said = (did, "") if side == "table" else ("", did)
    return Difference(name, _label(new, old), *said, {side: Option("", {name: new})}, side)


def _likelier(table: Thing | None, player: Thing | None) -> Side:
    """Something is kept rather than nothing."""
    if table is None or player is None:
        return "table" if table else "player"
    return "table" if table.field.startswith(_TABLES_SAY) or player.details == "none" else "player"


def _question(
    name: str, table: Thing | None, player: Thing | None, usual: Answer, both: Thing | None = None
) -> Difference:
    options: dict[Answer, Option] = {
        "table": Option("The Table's", {name: table}),
        "player": Option("The player's", {name: player}),
    }
    if both:
        options["both"] = Option(f"Both: {both._replace(details='').words}", {name: both})
    return Difference(name, _label(table, player), _has(table, player), _has(player, table), options, usual)


def _two_sided(name: str, table: Thing | None, player: Thing | None, old: Mark | None) -> Difference:
    """Both sides changed it. A quantity and the details of what it counts are two things."""
    if table and player and table.number is not None and player.number is not None:
        was, number = old or Mark(table.digest)
        if was != "?" and (table.digest == player.digest or was in (table.digest, player.digest)):
            both = (player if table.digest == was else table)._replace(number=table.number + player.number - number)
            if number in (table.number, player.number) and old:
                kept: dict[Answer, Option] = {"both": Option("", {name: both})}
                return Difference(name, table.label, table.words, player.words, kept, "both")
            both = both if both.field == MONEY else both._replace(number=max(0, both.number or 0))
            # The same change on both sides is more often one event, written down twice.
            asked = _question(name, table, player, "table" if table.mark == player.mark else "both", both)
            return asked._replace(
                table=f"{asked.table} ({table.number - number:+,})",
                player=f"{asked.player} ({player.number - number:+,})",
            )
    if _mark(table) != _mark(player):
        return _question(name, table, player, _likelier(table, player))
    has = _has(table, None)
    return Difference(name, _label(table, player), has, has, {"table": Option("", {name: table})}, "table")


def _days_apart(first: Award, second: Award) -> int:
    """0 where a date is not known."""
    days = []
    for award in (first, second):
        found = re.fullmatch(r"([1-9]\d{3})-(0[1-9]|1[0-2])-(\d\d)", award.date)
        if not found:
            return 0
        days.append(timegm((*map(int, found.groups()), 0, 0, 0)) // 86_400)
    return abs(days[0] - days[1])


def _one_session(table: tuple[str, Thing], player: tuple[str, Thing]) -> Difference:
    (name, ours), (their_name, theirs) = table, player
    their_name = their_name if their_name != name else f"{name} again"
    options: dict[Answer, Option] = {
        "table": Option("Once: the Table's", {name: ours, their_name: None}),
        "player": Option("Once: the player's", {name: None, their_name: theirs}),
        "both": Option("Both count", {name: ours, their_name: theirs}),
    }
    usual: Answer = "table" if _days_apart(ours.value, theirs.value) < SAME_WEEK else "both"
    return Difference(name, "Same game session", ours.label, theirs.label, options, usual)


def _twice_awarded(table: Things, player: Things, base: Marks | None) -> list[Difference]:
    """The awards that are new on both sides, paired off with the likeliest first."""

    def new(things: Things, others: Things) -> dict[str, Thing]:
        old = others if base is None else base
        return {
            name: each
            for name, each in things.items()
            if each.field == "awards" and name not in old and each.value.xp > 0
        }

    ours, theirs = new(table, player), new(player, table)
    pairs = []
    for name, one in ours.items():
        for their_name, other in theirs.items():
            a, b = one.value, other.value
            days = _days_apart(a, b)
            if days < SAME_WEEK or a.xp == b.xp or 0 < a.session == b.session:
                pairs.append(((name != their_name, days, a.session != b.session, abs(a.xp - b.xp)), name, their_name))
    found = []
    for _, name, their_name in sorted(pairs):
        if name in ours and their_name in theirs:
            found.append(_one_session((name, ours.pop(name)), (their_name, theirs.pop(their_name))))
    return found


def _differences(table: Things, player: Things, base: Marks | None, stale: bool) -> Iterator[Difference]:
    awards = [] if stale else _twice_awarded(table, player, base)
    yield from awards
    paired = {name for each in awards for name in each.options["both"].things}
    for name in table | player:
        ours, theirs = table.get(name), player.get(name)
        alike = _mark(ours) == _mark(theirs)
        if name in paired or (alike and (base is None or _mark(ours) == base.get(name))):
            continue
        if base is None:
            yield _question(name, ours, theirs, _likelier(ours, theirs))
        elif _mark(theirs) == base.get(name):
            yield _one_sided(name, "table", ours, theirs)
        elif stale and not alike:
            yield _question(name, ours, theirs, "table")
        elif _mark(ours) == base.get(name):
            yield _one_sided(name, "player", theirs, ours)
        else:
            yield _two_sided(name, ours, theirs, base.get(name))


def differences(member: Character, file: Character, base: Marks | None, stale: bool = False) -> list[Difference]:
    """Questions first. With no `base` every difference is one, and so is all that a `stale` file would change."""
    found = _differences(take_apart(member), take_apart(file), base, stale)
    return sorted(found, key=lambda each: not each.is_question)


def _woven(table: Things, player: Things) -> list[str]:
    """The player's order, with each of the Table's own after what it followed there."""
    following: dict[str | None, list[str]] = {}
    last = None
    for name in table:
        if name in player:
            last = name
        else:
            following.setdefault(last, []).append(name)
    return [each for name in (None, *player) for each in (name, *following.get(name, ())) if each]


def merged(member: Character, file: Character, found: list[Difference], answers: Answers, into: Side) -> Character:
    """The character of one side, with the changes of both. A question with no answer gets the usual one."""
    table, player = take_apart(member), take_apart(file)
    home, own = (member, table) if into == "table" else (file, player)
    chosen: dict[str, Thing | None] = {name: own.get(name) for name in _woven(table, player)}
    for each in found:
        chosen |= each.options.get(answers.get(each.name, each.usual), each.options[each.usual]).things
    things = {name: thing for name, thing in chosen.items() if thing}
    return home if things == own else put_together(home, things)
