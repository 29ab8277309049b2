"""Collects what an encounter's printed page says: its notes, its foes and the number of turns."""

from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.words import with_count
from davegui.rules.character.character import Character
from davegui.rules.directing import encounters, fight
from davegui.rules.directing.table import Encounter, Table
from davegui.rules.setting.setting import Setting
from davegui.sheet.content.fighter import FighterText, fighter_text
from davegui.sheet.content.trackers import Trackers, trackers_of


class FoeText(NamedTuple):
    """One foe, or several copies of one, with the name and the trackers of each."""

    fighter: FighterText
    members: tuple[tuple[str, Trackers], ...]


class EncounterText(NamedTuple):
    """Everything on an encounter's page."""

    title: str
    subtitle: str
    notes: str
    foes: tuple[FoeText, ...]
    turns: int  # how many places the Initiative order needs


def encounter_text(table: Table, encounter: Encounter, setting: Setting) -> EncounterText:
    """Return the description of an encounter, with its foes named as they will be in the fight."""
    foes = encounters.foes_alone(table, encounter, setting)
    alike: dict[object, list[Character]] = {}
    for foe in foes.cast:
        described = foe.rank, foe.build, foe.play.conditions, foe.notes, foe.directors_notes
        alike.setdefault((foe.copy_of or foe.seat, described), []).append(foe)
    party, _ = encounters.sides(table, encounter, setting)
    return EncounterText(
        encounter.title,
        f"{table.title}: {with_count(len(foes.cast), 'foe')}",
        encounter.notes,
        tuple(map(_foe_text, alike.values())),
        len(party) + len(fight.group_into_turns(foes, foes.cast)),
    )


def _foe_text(copies: list[Character]) -> FoeText:
    first = copies[0]
    name = f"{first.copy_of} × {len(copies):,}" if len(copies) > 1 else first.title
    members = tuple((each.title, _fight_trackers(each)) for each in copies)
    return FoeText(fighter_text(replace(first, name=name)), members)


def _fight_trackers(foe: Character) -> Trackers:
    """Return the trackers that matter in a fight. Those of a foe who is unharmed are empty, to be written in."""
    play = foe.play
    has_marks = bool(play.energy_lost or play.wounds or play.spark_spent or play.conditions)
    return trackers_of(foe, has_marks)._replace(survival=None, contamination=None)
