"""The lines that write themselves: an edit as an event, and a throw as a roll."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import LARGEST, clamp
from davegui.rules.basics.words import capital, times
from davegui.rules.building import advancement, finishing
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal, Line, last_spot, rewrite
from davegui.rules.character.traits import traits
from davegui.rules.play import changes, clock


def _quantities(character: Character) -> Counter[str]:
    """Rations are counted with the trackers."""
    found: Counter[str] = Counter()
    for item in character.gear:
        if item.use != "ration":
            found[item.identity] += item.quantity
    return found


def _named(counts: Counter[str], gear: tuple[Gear, ...]) -> list[str]:
    titles = {item.identity: item.title for item in gear}
    return [times(titles[each], number) for each, number in counts.items()]


def _is_eventful(before: Character, after: Character, in_play: bool) -> bool:
    """Choosing a starting kit is not, and neither is a change of build that moves the most Energy."""
    if before.play != after.play or before.awards != after.awards or before.purchases != after.purchases:
        return True
    if before.gear != after.gear:
        return in_play or finishing.is_finished(before) or before.journal.last_session > 0
    return before.money_change != after.money_change


def event(title: str, before: Character, after: Character, in_play: bool = False) -> Line | None:
    """`in_play` if the character is, though its own ledger and journal may not show it."""
    if not _is_eventful(before, after, in_play):
        return None
    had = _quantities(before)
    has = _quantities(after)
    loot = _named(has - had, after.gear)
    bought = [advancement.describe(each) for each in after.purchases[len(before.purchases) :]]
    money = after.money_change - before.money_change
    parts = [
        *bought,
        *(f"got {each}" for each in loot),
        *(f"parted with {each}" for each in _named(had - has, before.gear)),
        *changes.each_change(before, after),
    ]
    if money:
        parts.append(f"{after.rules.currency} {figures.money(before):,} to {figures.money(after):,}")
    if not parts:
        return None
    return Line(
        "event",
        title=title,
        text=capital(", ".join(parts)),
        energy=before.play.energy_lost - after.play.energy_lost,
        wounds=after.play.wounds - before.play.wounds,
        spark=before.play.spark_spent - after.play.spark_spent,
        money=clamp(money, -LARGEST),
        xp=clamp(traits(after).xp_earned - traits(before).xp_earned, -LARGEST),
        hours=clamp(clock.hour_reached(after) - clock.hour_reached(before)),
        gained=(*loot, *bought),
    )


def events(title: str, before: Character, after: Character) -> Iterator[Line]:
    """The character's own, and then each companion's."""
    if line := event(title, before, after, before.past != after.past):  # which a Table's copy brings
        yield line
    earlier = {each.identity: each for each in before.companions}
    for companion in after.companions:
        line = event(title, earlier.get(companion.identity, companion), companion, after.journal.running is not None)
        if line and not line.hours:  # their time passes with their owner's
            yield replace(line, who=companion.title)


def with_new_names(journal: Journal, before: Character, after: Character) -> Journal:
    """Loot of one's own making is added first and named afterwards. The line that has just told of it follows."""
    if before.gear is after.gear or not (journal.chapters and journal.chapters[-1].lines):
        return journal
    line = journal.chapters[-1].lines[-1]
    for old, new in zip(before.gear, after.gear, strict=False):
        if old.identity == new.identity and old.title != new.title and line.gained == (old.title,):
            text = line.text.replace(f"Got {old.title}", f"Got {new.title}", 1)
            return rewrite(journal, last_spot(journal), replace(line, text=text, gained=(new.title,)))
    return journal


def roll_line(throw: Throw, outcome: str, again: bool) -> Line:
    pool = throw.pool
    line = Line("again" if again else "roll", title=pool.label, text=outcome, faces=throw.faces, stat=pool.stat)
    if pool.adds_faces:
        return replace(line, adds_faces=True)
    four, five, six = pool.scores[3:]
    return replace(line, four=four, five=five, six=six)


def throw_of(line: Line, rules: Numbers) -> Throw:
    """Dice that score as the line's did, to be drawn."""
    rules = replace(rules, knack_scores=line.four, five_scores=line.five, six_scores=line.six)
    pool = Pool(line.title, len(line.faces), rules, "plain" if line.adds_faces else "test", line.stat, knack="Knack")
    return Throw(pool, line.faces)
