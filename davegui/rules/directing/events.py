"""The lines that a Table's journal writes by itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.values import clamp
from davegui.rules.basics.words import count
from davegui.rules.character.journal import Line
from davegui.rules.directing.table import Table, member
from davegui.rules.play import chronicle, clock

MOST_TOLD = 24  # members; what happens to more at once gets one line for all


def _fight(before: Table, after: Table) -> Iterator[Line]:
    old, new = before.fight, after.fight
    if (new.order or new.encounter) and not (old.order or old.encounter):
        yield Line("event", title=new.encounter, text="A fight begins")
    elif (old.order or old.encounter) and not (new.order or new.encounter):
        yield Line("event", title=old.encounter, text=f"The fight ends in round {old.round:,}")


def table_events(title: str, before: Table, after: Table) -> Iterator[Line]:
    """Time is told once. What it does to each member is told of the players alone."""
    hours = clamp(after.hours - before.hours)
    if hours:
        yield Line("event", title=title, text=f"{clock.length(hours)}, to {clock.time_of(after.hours)}", hours=hours)
    if before.cast is not after.cast:
        pairs = ((member(before, c.seat), c) for c in after.cast if c.is_player or not hours)
        changed = [(old, new) for old, new in pairs if old is not None and old is not new and old != new]
        if len(changed) <= MOST_TOLD:
            for old, new in changed:
                if line := chronicle.event(title, old, new):
                    yield replace(line, who=new.title, hours=0)
        elif not hours and any(chronicle.event(title, old, new) for old, new in changed):
            yield Line("event", title=title, text=count(len(changed), "member"))
    yield from _fight(before, after)
