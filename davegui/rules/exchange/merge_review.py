"""The list of tick boxes that every merge shows first, and the rules for which boxes start ticked."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from davegui.rules.basics.change import Change, ChangePath
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import get_at
from davegui.rules.changes.apply import apply_change, locate
from davegui.rules.changes.compare import changes_between, is_shown, trackers_of
from davegui.rules.changes.wording import state_text, tracker_changes
from davegui.rules.character.build import Award, Payment
from davegui.rules.character.character import Character

T = TypeVar("T")
Ticks = Mapping[str, bool]  # the boxes that the user has ticked or unticked, by the keys of their lines


class ReviewLine(NamedTuple):
    """One change with its tick box. The box starts ticked unless there is a `doubt`, which says why it does not."""

    change: Change
    doubt: str = ""
    matched: str = ""  # the key of the player's own ledger line that the change seems to repeat
    if_ticked: str = "Take"  # what the tick box means, in a word
    if_unticked: str = "Leave"

    @property
    def key(self) -> str:
        return self.change.id or " ".join((self.change.kind, *self.change.path))

    def is_ticked(self, ticks: Ticks) -> bool:
        return ticks.get(self.key, not self.doubt)


class Review(NamedTuple, Generic[T]):
    """What one file would change, and the function that returns the result once the user has set the tick boxes."""

    title: str
    advice: str
    lines: list[ReviewLine]
    result: Callable[[Ticks], T]
    notice: str = ""  # what the user must be told even if there is no line to decide on

    @property
    def shown_lines(self) -> list[ReviewLine]:
        return [line for line in self.lines if not line.change.path or is_shown(line.change)]


def apply_ticked(character: Character, lines: Iterable[ReviewLine], ticks: Ticks) -> Character:
    for line in lines:
        if line.is_ticked(ticks):
            character = apply_change(character, line.change)
    return character


def owner_of(character: Character, path: ChangePath) -> Character | None:
    """Return the companion that a path leads into, or else the character itself. A companion may be gone."""
    address = locate(character, path[:2] if path[0] == "companions" else ())
    return None if address is None else get_at(character, address)


def ledger_lines(owner: Character) -> dict[str, Award | Payment]:
    """Return the owner's awards of XP and payments of money, by keys that later versions of the file give them too."""
    labelled: list[tuple[str, Award | Payment]] = [
        (f"{each.xp} XP {each.session}", each) for each in owner.build.awards
    ]
    labelled += [(f"{each.amount} money", each) for each in owner.build.payments]
    copies: Counter[str] = Counter()
    found = {}
    for label, line in labelled:
        copies[label] += 1
        found[f"{owner.identity} {label} {copies[label]}"] = line
    return found


def repeats(line: Award | Payment, item: object) -> bool:
    """Return whether a ledger line records the same XP or money as the `item` that a change adds."""
    if isinstance(line, Award) and isinstance(item, Award):
        return line.session == item.session if line.session and item.session else line.xp == item.xp
    return isinstance(line, Payment) and isinstance(item, Payment) and line.amount == item.amount and not line.reason


def _repeated_line(owner: Character, change: Change, matched: Collection[str]) -> str:
    """Return the key of a ledger line that the sender did not know of and that the change seems to repeat, or ""."""
    if change.kind != "add" or not isinstance(change.after, Award | Payment):
        return ""
    for key, line in ledger_lines(owner).items():
        # A Table's change never repeats another Table's change. A player may copy such a change onto a sheet, though.
        is_free = key not in matched and key not in change.known_lines and not (line.from_change and change.table)
        if is_free and repeats(line, change.after):
            return key
    return ""


def _conflict(character: Character, owner: Character, change: Change) -> str:
    """Return what the player would lose by taking the change, or "" if they have not touched what it replaces."""
    address = locate(character, change.path)
    if address is None or change.kind in ("add", "count"):
        return ""
    held = get_at(character, address)
    if change.kind == "remove":
        edits = changes_between(change.before, held) if isinstance(held, Gear | Character) else []
        lost = [each.text for each in edits if is_shown(each) and each.path != ("equipped",)]
        return f"You have changed it since: {'; '.join(lost)}." if lost else ""
    if "play" in change.path:
        held = trackers_of(owner) if change.path[-1] == "play" else held
        is_touched = held != change.before or owner.exchange.tracker_edits != change.tracker_edits
        if held == change.after or not is_touched:
            return ""
        after = owner_of(apply_change(character, change), change.path) or owner
        effect = ", ".join(tracker_changes(owner, after)) or "other durations"
        return f"You have changed the trackers too. Ticking this makes it: {effect}."
    if held in (change.before, change.after) or not is_shown(change):
        return ""
    return f"You have changed this too. Yours is {state_text(held)}."


def lines_for_changes(character: Character, changes: Iterable[Change]) -> list[ReviewLine]:
    """Return a line for each change, in doubt if it repeats something of the player's own or would overwrite it."""
    matched = {answer.matched for answer in character.exchange.answers}
    lines = []
    for change in changes:
        owner = owner_of(character, change.path) or character
        if key := _repeated_line(owner, change, matched):
            matched.add(key)
            lines.append(ReviewLine(change, "This looks like a duplicate: it is already written down.", key))
        elif conflict := _conflict(character, owner, change):
            lines.append(ReviewLine(change, conflict))
        else:
            lines.append(ReviewLine(change))
            character = apply_change(character, change)
    return lines


def lines_for_differences(own: Character, sent: Character) -> list[ReviewLine]:
    """Return a line for every difference between two files that share no list of changes.

    Nobody can tell which side is newer, so only what the sender alone has starts ticked.
    """
    sessions = {award.session for award in own.build.awards} - {0}
    lines = []
    for change in changes_between(own, sent):
        if change.kind == "remove":
            doubt = "Only this side has it. Tick the box to remove it."
        elif change.kind == "count":
            doubt = "The two amounts differ. Tick the box to use the other file's."
        elif change.kind == "set":
            yours = "" if change.path[-1] == "play" else f" This side has {state_text(change.before)}."
            doubt = f"The two differ.{yours} Tick the box to use the other file's."
        elif change.path[:2] == ("build", "awards") and change.after.session in sessions:
            doubt = "This looks like a duplicate: there is already XP for that session."
        else:
            doubt = ""
        lines.append(ReviewLine(change, doubt))
    return lines


def with_exchange(character: Character, **fields: object) -> Character:
    """Return the character with these fields of its `ExchangeHistory` replaced."""
    return replace(character, exchange=replace(character.exchange, **fields))
