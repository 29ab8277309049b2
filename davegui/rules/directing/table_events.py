"""The lines that are written automatically in a Table's journal."""

from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.values import clamp
from davegui.rules.basics.words import english_list, with_count
from davegui.rules.character.character import Character
from davegui.rules.character.journal import JournalLine
from davegui.rules.directing import fight_hits
from davegui.rules.directing.table import Table, in_party, member_at, members_at
from davegui.rules.play import clock, journal_events

MAX_MEMBERS_LISTED = 24  # an edit that changes more members than this gets one line for them all


def _fight_start_or_end(before: Table, after: Table) -> Iterator[JournalLine]:
    """Yield a line if the edit began or ended a fight."""
    old, new = before.fight, after.fight
    if new.has_begun and not old.has_begun:
        yield JournalLine("event", title=new.encounter, text="A fight begins")
    elif old.has_begun and not new.has_begun:
        yield JournalLine("event", title=old.encounter, text=f"The fight ends in round {old.round:,}")


def _attacker_names(before: Table, after: Table, seat: int) -> str:
    """Return the names of those whose new hits the edit applied to the member in `seat`."""
    last = max((hit.number for hit in before.fight.blows), default=0)
    attackers = (hit.attacker for hit in after.fight.blows if hit.number > last and hit.target == seat and hit.dealt)
    return english_list(character.title for character in members_at(after, dict.fromkeys(attackers)))


def _amends_hits(before: Table, after: Table) -> bool:
    """Return whether the edit changed or took back a hit that had been applied already."""
    changes = {hit.number: hit.change for hit in after.fight.blows}
    return any(changes.get(hit.number) != hit.change for hit in fight_hits.open_hits(before))


def _member_event(title: str, before: Table, after: Table, old: Character, new: Character) -> JournalLine | None:
    """Return the line for what an edit did to one member, or None if it is not worth recording.

    Only the party's lines carry numbers for the recap to add up.
    """
    line = journal_events.event_line(title, old, new, new.is_player or after.journal.running is not None)
    if line is None:
        return None
    if (line.energy < 0 or line.wounds > 0) and (attackers := _attacker_names(before, after, new.seat)):
        title = f"Hit by {attackers}"
    line = replace(line, hours=0, corrects=_amends_hits(before, after))
    recorded = line if in_party(after, new) else JournalLine("event", text=line.text)
    return replace(recorded, title=title, who=new.title)


def table_events(title: str, before: Table, after: Table) -> Iterator[JournalLine]:
    """Yield the journal lines for an edit of a Table.

    Time that passes gets one line, and its effects are recorded only for the Player Characters.
    """
    hours = clamp(after.hours - before.hours)
    if hours:
        yield JournalLine(
            "event", title=title, text=f"{clock.duration_text(hours)}, to {clock.time_text(after.hours)}", hours=hours
        )
    if before.cast is not after.cast:
        pairs = (
            (member_at(before, character.seat), character)
            for character in after.seated.values()
            if character.is_player or not hours
        )
        changed = [(old, new) for old, new in pairs if old is not None and old is not new and old != new]
        events = (_member_event(title, before, after, old, new) for old, new in changed)
        lines = (line for line in events if line)
        if len(changed) <= MAX_MEMBERS_LISTED:
            yield from lines
        elif not hours and any(lines):
            yield JournalLine("event", title=title, text=with_count(len(changed), "member"))
    yield from _fight_start_or_end(before, after)
