"""What a player's file and a Table's copy have in common, from the versions that passed between them.

A player's file includes every version that was ever taken of it. Anything else includes only those in its `past`.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from davegui.rules.character.character import Character, Version
from davegui.rules.directing.things import Mark, Things, digest, take_apart

KEPT = 8  # versions

Marks = dict[str, Mark]
_UNKNOWN = Mark("?")  # differs from everything


def _written(character: Character) -> str:
    return " ".join(
        sorted(f"{name}:{thing.digest}:{thing.mark.number}" for name, thing in take_apart(character).items())
    )


def marks_of(version: Version) -> Marks:
    found = re.findall(r"(\w+):(\w+):(-?\d{1,12})", version.marks)
    return {name: Mark(print_, int(number)) for name, print_, number in found}


def _stamps(versions: Iterable[Version]) -> set[str]:
    return {stamp for version in versions for stamp in (version.stamp, *version.after.split())}


def _newest(versions: Sequence[Version]) -> list[Version]:
    """Those that no other includes: one, unless files crossed on their way."""
    included = {stamp for version in versions for stamp in version.after.split()}
    return [version for version in versions if version.stamp not in included]


def _pooled(*pasts: Iterable[Version]) -> list[Version]:
    return list({version.stamp: version for past in pasts for version in past}.values())


def _trimmed(versions: Sequence[Version]) -> tuple[Version, ...]:
    """The last of the player's own stays, however many copies have been sent back since."""
    needed = [version for version in versions if version.players][-1:]
    return tuple(version for version in versions if version in versions[-KEPT:] or version in needed)


def _extended(character: Character, past: Sequence[Version], players: bool) -> list[Version]:
    marks = _written(character)
    if [version.marks for version in _newest(past)] == [marks]:
        return list(past)
    after = " ".join(sorted(_stamps(past)))
    return [*past, Version(digest((after, marks)), after, players, marks)]


def _players_past(member: Character | None, file: Character) -> list[Version]:
    return _pooled((version for version in (member.past if member else ()) if version.players), file.past)


def after_arrival(member: Character | None, file: Character) -> tuple[Version, ...]:
    """The member's past once the player's file is merged into it."""
    return _trimmed(_pooled(member.past if member else (), _extended(file, _players_past(member, file), True)))


def after_return(file: Character, copy: Character) -> tuple[Version, ...]:
    """The past of the player's file once the Table's copy is merged into it."""
    return _trimmed(_pooled(file.past, copy.past))


def as_sent(copy: Character) -> Character:
    return replace(copy, past=_trimmed(_extended(copy, copy.past, False)))


def is_stale(member: Character, file: Character) -> bool:
    """Whether the file is one that came before the last, or else has come to be just as that was."""
    marks = _written(file)
    *earlier, last = [version for version in member.past if version.players] or [Version()]
    if last.marks == marks:
        return False
    return any(each.marks == marks and _stamps(file.past) <= _stamps([each]) for each in earlier)


def _together(first: Mark | None, second: Mark | None, old: Mark | None) -> Mark | None:
    """What two changes usually come to. If it was answered otherwise, that then counts as one more change."""
    if second in (first, old):
        return first
    if first == old:
        return second
    if first and second and first.digest == second.digest:
        return Mark(first.digest, first.number + second.number - (old.number if old else 0))
    return _UNKNOWN


def _crossed(first: Marks, second: Marks, base: Marks) -> Marks:
    marks = ((name, _together(first.get(name), second.get(name), base.get(name))) for name in first | second)
    return {name: mark for name, mark in marks if mark}


def _base(versions: Sequence[Version]) -> Marks | None:
    newest = _newest(versions)
    if not newest:
        return None
    marks = marks_of(newest[0])
    for other in newest[1:]:
        shared = _stamps(newest[:1]) & _stamps([other])
        marks = _crossed(marks, marks_of(other), _base([each for each in versions if each.stamp in shared]) or {})
    return marks


def _with_forgotten(base: Marks, sent: Marks, member: Things) -> Marks:
    """After an undo or from a backup, a Table may not know that it sent a copy. What it still has as sent is common."""
    now = {name: thing.mark for name, thing in member.items()}
    marks = ((name, (sent if now.get(name) == sent.get(name) else base).get(name)) for name in base | sent)
    return {name: mark for name, mark in marks if mark}


def common(member: Character, file: Character) -> Marks | None:
    """The last state that both grew from, if there is one."""
    shared = _stamps(member.past) & _stamps(_players_past(member, file))
    base = _base([version for version in _pooled(member.past, file.past) if version.stamp in shared])
    known = _stamps(member.past)
    for version in file.past:
        if base is not None and not version.players and version.stamp not in known:
            base = _with_forgotten(base, marks_of(version), take_apart(member))
    return base


def has_passed(character: Character) -> set[str]:
    """The names of the things that the other side has seen."""
    return {name for version in character.past for name in marks_of(version)}
