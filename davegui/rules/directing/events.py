"""The lines that a Table's journal writes by itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.values import clamp
from davegui.rules.basics.words import count, listed
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Line
from davegui.rules.directing.table import Table, in_party, member, members
from davegui.rules.play import chronicle, clock

MOST_TOLD = 24  # members; what happens to more at once gets one line for all


def _fight(before: Table, after: Table) -> Iterator[Line]:
    old, new = before.fight, after.fight
    if new.has_begun and not old.has_begun:
        yield Line("event", title=new.encounter, text="A fight begins")
    elif old.has_begun and not new.has_begun:
        yield Line("event", title=old.encounter, text=f"The fight ends in round {old.round:,}")


def _attackers(before: Table, after: Table, seat: int) -> str:
    """Of the hits that have just been applied to that seat."""
    still = {(blow.attack, blow.target) for blow in after.fight.blows if blow.dealt is None}
    waited = (blow for blow in before.fight.blows if blow.dealt is None and blow.target == seat)
    landed = (blow.attacker for blow in waited if blow.hit.damage and (blow.attack, seat) not in still)
    return listed(character.title for character in members(before, dict.fromkeys(landed)))


def _event(title: str, before: Table, after: Table, old: Character, new: Character) -> Line | None:
    """Only the party's lines have figures for the recap to add up."""
    line = chronicle.event(title, old, new, new.is_player or after.journal.running is not None)
    if line is None:
        return None
    if (line.energy < 0 or line.wounds > 0) and (attackers := _attackers(before, after, new.seat)):
        title = f"Hit by {attackers}"
    told = replace(line, hours=0) if in_party(after, new) else Line("event", text=line.text)
    return replace(told, title=title, who=new.title)


def table_events(title: str, before: Table, after: Table) -> Iterator[Line]:
    """Time is told once. What it does to each member is told of the players alone."""
    hours = clamp(after.hours - before.hours)
    if hours:
        yield Line("event", title=title, text=f"{clock.length(hours)}, to {clock.time_of(after.hours)}", hours=hours)
    if before.cast is not after.cast:
        pairs = (
            (member(before, character.seat), character) for character in after.cast if character.is_player or not hours
        )
        changed = [(old, new) for old, new in pairs if old is not None and old is not new and old != new]
        lines = filter(None, (_event(title, before, after, old, new) for old, new in changed))
        if len(changed) <= MOST_TOLD:
            yield from lines
        elif not hours and any(lines):
            yield Line("event", title=title, text=count(len(changed), "member"))
    yield from _fight(before, after)
