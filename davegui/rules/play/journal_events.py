"""The journal lines that are written automatically: an event for an edit, and a roll line for rolled dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.values import MAX_NUMBER, clamp
from davegui.rules.basics.words import with_quantity
from davegui.rules.building import advancement, creation_lock
from davegui.rules.character import owned_gear
from davegui.rules.character.build import Purchase
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal, JournalLine, last_position, replace_line
from davegui.rules.character.traits import traits
from davegui.rules.play import clock, outcomes


def _gain(character: Character, change: Change) -> str:
    """Return the purchase, loot or Quality that a change brought, for the recap, or "" if it brought none."""
    if isinstance(change.after, Purchase):
        return advancement.describe(change.after)
    item = owned_gear.find(character, change.path[2]) if change.path[1] == "gear" else None
    if item is None or item.use == "ration":
        return ""
    if isinstance(change.after, Quality):
        return f"{change.after.title} on {item.title}"
    if isinstance(change.after, Gear):
        return with_quantity(item.title, item.quantity)
    return with_quantity(item.title, change.amount) if change.path[-1] == "quantity" and change.amount > 0 else ""


def _is_worth_recording(before: Character, after: Character, in_play: bool) -> bool:
    """Return whether an edit belongs in the journal.

    Choosing starting gear does not, and neither does a change of build that alters the maximum Energy.
    """
    if (
        before.play != after.play
        or before.build.awards != after.build.awards
        or before.build.purchases != after.build.purchases
    ):
        return True
    if before.build.gear != after.build.gear:
        return in_play or creation_lock.is_finished(before) or before.journal.last_session > 0
    return before.build.money_change != after.build.money_change


def event_line(title: str, before: Character, after: Character, in_play: bool = False) -> JournalLine | None:
    """Return the journal line that describes an edit, or None if the edit is not worth recording.

    Pass `in_play` if the character is known to be in play, which their own ledger and journal may not show.
    """
    if not _is_worth_recording(before, after, in_play):
        return None
    changes = outcomes.changes_to_belongings(before, after)
    text = outcomes.summary(before, after, changes)
    if not text:
        return None
    return JournalLine(
        "event",
        title=title,
        text=text,
        energy=before.play.energy_lost - after.play.energy_lost,
        wounds=after.play.wounds - before.play.wounds,
        spark=before.play.spark_spent - after.play.spark_spent,
        money=clamp(after.build.money_change - before.build.money_change, -MAX_NUMBER),
        xp=clamp(traits(after).xp_earned - traits(before).xp_earned, -MAX_NUMBER),
        hours=clamp(clock.hour_reached(after) - clock.hour_reached(before)),
        gained=tuple(filter(None, (_gain(after, change) for change in changes))),
    )


def event_lines(title: str, before: Character, after: Character) -> Iterator[JournalLine]:
    """Yield the journal lines for an edit: first the character's own, and then each companion's."""
    came_from_table = before.exchange.answers != after.exchange.answers
    if line := event_line(title, before, after, came_from_table):
        yield line
    earlier = {each.identity: each for each in before.companions}
    for companion in after.companions:
        line = event_line(
            title, earlier.get(companion.identity, companion), companion, after.journal.running is not None
        )
        if line and not line.hours:  # the owner's line already records the time that passed
            yield replace(line, who=companion.title)


def with_new_names(journal: Journal, before: Character, after: Character) -> Journal:
    """Update the journal's last line if the item that it reports as gained has just been renamed.

    This is needed because homemade loot is added first and named afterwards.
    """
    if before.build.gear is after.build.gear or not (journal.chapters and journal.chapters[-1].lines):
        return journal
    line = journal.chapters[-1].lines[-1]
    for old, new in zip(before.build.gear, after.build.gear, strict=False):
        if old.item_id == new.item_id and old.title != new.title and line.gained == (old.title,):
            text = line.text.replace(f"Gained {old.title}", f"Gained {new.title}", 1)
            return replace_line(journal, last_position(journal), replace(line, text=text, gained=(new.title,)))
    return journal


def roll_line(label: str, dice: RolledDice, outcome: str, again: bool) -> JournalLine:
    """Return the journal line for a roll. Pass `again` if Spark or a Knack changed a roll that is already recorded."""
    return JournalLine("again" if again else "roll", title=label, text=outcome, dice=dice)
