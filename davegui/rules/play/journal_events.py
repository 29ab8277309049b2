"""The journal lines that are written automatically: an event for an edit, and a roll line for rolled dice."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import MAX_NUMBER, clamp
from davegui.rules.basics.words import capitalized, with_quantity
from davegui.rules.building import advancement, creation_lock
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal, JournalLine, last_position, replace_line
from davegui.rules.character.traits import traits
from davegui.rules.play import changes, clock


def _gear_quantities(character: Character) -> Counter[str]:
    """Count the character's gear by identity. Rations are left out, because they are reported with the trackers."""
    found: Counter[str] = Counter()
    for item in character.build.gear:
        if item.use != "ration":
            found[item.identity] += item.quantity
    return found


def _item_labels(counts: Counter[str], gear: tuple[Gear, ...]) -> list[str]:
    """Return a label for each counted item: its title, with the quantity if there are several."""
    titles = {item.identity: item.title for item in gear}
    return [with_quantity(titles[each], number) for each, number in counts.items()]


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
    had = _gear_quantities(before)
    has = _gear_quantities(after)
    loot = _item_labels(has - had, after.build.gear)
    bought = [advancement.describe(each) for each in after.build.purchases[len(before.build.purchases) :]]
    money = after.build.money_change - before.build.money_change
    parts = [
        *bought,
        *(f"got {each}" for each in loot),
        *(f"parted with {each}" for each in _item_labels(had - has, before.build.gear)),
        *changes.each_change(before, after),
    ]
    if money:
        parts.append(f"{after.rules.currency} {figures.money(before):,} to {figures.money(after):,}")
    if not parts:
        return None
    return JournalLine(
        "event",
        title=title,
        text=capitalized(", ".join(parts)),
        energy=before.play.energy_lost - after.play.energy_lost,
        wounds=after.play.wounds - before.play.wounds,
        spark=before.play.spark_spent - after.play.spark_spent,
        money=clamp(money, -MAX_NUMBER),
        xp=clamp(traits(after).xp_earned - traits(before).xp_earned, -MAX_NUMBER),
        hours=clamp(clock.hour_reached(after) - clock.hour_reached(before)),
        gained=(*loot, *bought),
    )


def event_lines(title: str, before: Character, after: Character) -> Iterator[JournalLine]:
    """Yield the journal lines for an edit: first the character's own, and then each companion's."""
    came_from_table = before.past != after.past  # merging a Table's copy changes `past`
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
            text = line.text.replace(f"Got {old.title}", f"Got {new.title}", 1)
            return replace_line(journal, last_position(journal), replace(line, text=text, gained=(new.title,)))
    return journal


def roll_line(label: str, dice: RolledDice, outcome: str, again: bool) -> JournalLine:
    """Return the journal line for a roll. Pass `again` if Spark or a Knack changed a roll that is already recorded."""
    return JournalLine("again" if again else "roll", title=label, text=outcome, dice=dice)
