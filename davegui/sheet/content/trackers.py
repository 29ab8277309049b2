"""Describes the numbers that change in play, such as Wounds and Energy."""

from typing import NamedTuple

from davegui.rules.basics.words import with_count
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import conditions
from davegui.rules.play.fillable_sheet import Counted, sheet_numbers


class Track(NamedTuple):
    """One number that changes in play, with its maximum."""

    name: str  # the name of its field on a fillable sheet
    label: str
    most: int
    now: int | None  # None leaves the tracker empty, to be filled in by hand


class Survival(NamedTuple):
    """The trackers for Rations and Exhaustion, with the notes printed beside them."""

    note: str
    rations: Track
    exhaustion: Track
    levels: str


class Contamination(NamedTuple):
    """The trackers for hours of exposure and Contamination points, with the stages."""

    note: str
    hours: Track
    points: Track
    stages: tuple[tuple[str, int], ...]  # (name, the points at which the stage begins)


class Trackers(NamedTuple):
    """All of a character's trackers. A tracker that does not apply to the character is None."""

    wounds: Track
    energy: Track | None
    spark: Track | None  # counts what is spent
    survival: Survival | None
    contamination: Contamination | None
    conditions: tuple[str, ...]


def trackers_of(character: Character, current: bool) -> Trackers:
    """Return the character's trackers, filled in if `current` is set and otherwise left empty."""
    tracks: dict[Counted, Track] = {
        name: Track(name, each.label, each.most, each.now if current else None)
        for name, each in sheet_numbers(character).items()
    }
    survival = contamination = None
    if character.rules.survival:
        rations = with_count(figures.rations_per_day(character), "Ration")
        note = f"{rations} a day · {with_count(figures.recovery_days(character), 'day')}"
        levels = "; ".join(f"{level}:\u00a0{effect}" for level, effect in health.exhaustion_effects(character.rules))
        survival = Survival(f"{note} to recover", tracks["rations"], tracks["exhaustion"], f"{levels}.")
    if health.can_be_contaminated(character) or (character.rules.contamination and character.play.contamination):
        hours = with_count(figures.exposure_hours(character), "hour")
        note = f"{health.flavour_name(character.rules)} · test after {hours} outside"
        stages = tuple(zip(health.CONTAMINATION_STAGES, health.stage_points(character.rules), strict=True))[1:]
        contamination = Contamination(note, tracks["hours_exposed"], tracks["contamination"], stages)
    held = _conditions(character) if current else ()
    return Trackers(tracks["wound"], tracks.get("energy"), tracks.get("spark_spent"), survival, contamination, held)


def _conditions(character: Character) -> tuple[str, ...]:
    return tuple(
        filter(None, [health.status_text(character), *map(conditions.describe_condition, character.play.conditions)])
    )


def blank_trackers(nobody: Character) -> Trackers:
    """Return the trackers of a blank sheet: long enough for any Star, with gaps for what depends on the Stats."""
    found = trackers_of(nobody, current=False)
    energy = Track("energy", "Energy", figures.energy_cap(nobody), None)
    exposure = f"{health.flavour_name(nobody.rules)} · test after ____ hours outside"
    return found._replace(
        energy=energy,
        survival=found.survival and found.survival._replace(note="____ Rations a day · ____ days to recover"),
        contamination=found.contamination and found.contamination._replace(note=exposure),
    )
