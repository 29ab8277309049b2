"""The model for a Table's cast grid, which has a row for each member and trackers that are edited in place."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from davegui.art import art_of
from davegui.models.documents.character_sources import member_source
from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, EditableRows
from davegui.models.item_models.shared_fields import MONEY, TRACKERS
from davegui.rules.basics.stats import RANKS, STATS, Stat
from davegui.rules.basics.values import MAX_NUMBER, Between, clamp, name_key
from davegui.rules.basics.words import joined
from davegui.rules.building.review import review
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table, in_party
from davegui.rules.play import clock, conditions
from davegui.rules.setting.setting import Setting

HAZARDS = ("rations", "exhaustion", "contamination")
COLUMNS = ("name", "rank", "conditions", "energy", "wounds", "spark", *STATS, "armor", "xp", "money", *HAZARDS)
STATUS_ICONS: dict[health.Status, str] = {"dead": "skull", "knocked-out": "moon", "terminal": "radiation"}
TEST_WAITS = "Test waiting"
TEST_TIP = "A test is waiting. Select this member under Cast, and open Selected members."

_EDITABLE_FIELDS = TRACKERS | MONEY


def _state_icon(character: Character) -> str:
    """Return the name of the icon for a member's state, or "" if nothing is wrong or waiting."""
    if status := health.worst_status(character):
        return STATUS_ICONS[status]
    return "hourglass" if clock.is_behind(character) else ""


def states_text(character: Character) -> str:
    """Return a member's temporary states as one line: a waiting test, Guard, and any conditions."""
    play = character.play
    if not (play.due or play.ahead or play.guarding or play.conditions):
        return ""
    return joined(
        ", ",
        TEST_WAITS if clock.is_behind(character) else "",
        "Guard" if character.play.guarding else "",
        conditions.conditions_line(character),
    )


def _name_sort_key(character: Character) -> tuple[str, int, str]:
    """Return a sort key that puts Zombie 2 before Zombie 10."""
    return name_key(character.title.rstrip("0123456789")), len(character.title), character.title


def _rating(stat: Stat, character: Character) -> int:
    return traits(character).stats[stat]


_SORT_KEYS: dict[str, Callable[[Character], int | str | tuple[object, ...]]] = {
    "name": _name_sort_key,
    "rank": lambda character: (not character.is_player, RANKS.index(character.rank)),
    "conditions": lambda character: (not states_text(character), name_key(states_text(character))),
    **{stat: partial(_rating, stat) for stat in STATS},
    "armor": lambda character: figures.armor_rating(character)[0],
    "xp": lambda character: traits(character).xp_left,
    **{name: field.get for name, field in _EDITABLE_FIELDS.items()},
}


class CastModel(EditableRows[Character]):
    """The grid of a Table's members, with a column for each name in `COLUMNS`."""

    def __init__(self, doc: Source[Table], setting_of: Callable[[Character], Setting | None]) -> None:
        super().__init__(headers=["XP" if name == "xp" else name.title() for name in COLUMNS])
        self.doc = doc
        self._setting_of = setting_of
        self._row_of_seat: dict[int, int] = {}

    def key(self, row: Character) -> Hashable:
        return row.seat

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole and section > 0:
            return Qt.AlignmentFlag.AlignCenter
        return super().headerData(section, orientation, role)

    def sort_by(self, column: int | None, descending: bool = False) -> None:
        """Sort the members by their present values in a column, or restore the Table's order if given None.

        Later edits do not sort again, because a row that moved while it was edited would pass the edit to another
        member.
        """
        if column is None:
            self._row_of_seat = {}
        else:
            cast = sorted(self.doc.value.cast, key=_SORT_KEYS[COLUMNS[column]], reverse=descending)
            self._row_of_seat = {character.seat: row for row, character in enumerate(cast)}
        self.load()

    def load(self) -> None:
        cast: Sequence[Character] = self.doc.value.cast
        if self._row_of_seat:
            cast = sorted(cast, key=lambda character: self._row_of_seat.get(character.seat, MAX_NUMBER))
        self.show(cast)

    def _name_cell(self, character: Character) -> Cell:
        """Return the cell with a member's name, which is marked if the member breaks a rule."""
        problems = [
            note.text
            for note in review(character, self._setting_of(character))
            if note.problem and character.unless_permitted(note.text)
        ]
        tip = joined(
            "\n",
            character.title,
            TEST_TIP if clock.is_behind(character) else "",
            *(f"Breaks a rule: {problem}" for problem in problems),
        )
        tone = "bad" if problems else "accent"
        return Cell(
            character.title,
            character.concept,
            "!" if problems else "",
            tone,
            _state_icon(character),
            health.is_down(character),
            tip=tip,
            art=art_of(character),
        )

    def cells(self, character: Character) -> Sequence[Cell]:
        derived = traits(character)

        def tracker(name: str, maximum: int, text: str = "{} / {}", is_harm: bool = False) -> Cell:
            """Return an editable cell for a tracker, or a dash if its maximum is 0."""
            if not maximum:
                return Cell("–", centred=True, dim=True)
            value = min(MAX_NUMBER, TRACKERS[name].get(character))
            tone = "bad" if is_harm and value else ""
            return Cell(
                text.format(value, maximum),
                centred=True,
                tone=tone,
                gauge=min(1, value / maximum) if name == "energy" else None,
                value=value,
                limits=Between(0, max(maximum, value)),
            )

        is_ally = not character.is_player and in_party(self.doc.value, character)
        rank = "Ally" if is_ally else character.rank.title()
        contamination = f"{{}} ({health.stage_name(character)})" if TRACKERS["contamination"].get(character) else "None"
        money = clamp(figures.money(character), -MAX_NUMBER)
        earned = f"{derived.xp_left:,} XP to spend, of {derived.xp_earned:,} earned"
        return (
            self._name_cell(character),
            Cell(
                health.status_text(character) or rank,
                tone="bad" if health.worst_status(character) else "",
                centred=True,
                dim=not character.is_player,
                tip="A Player Character" if character.is_player else "Played by the Director",
            ),
            Cell(
                states_text(character),
                tone="accent",
                centred=True,
                tip=joined("\n", states_text(character), TEST_TIP if clock.is_behind(character) else ""),
            ),
            tracker("energy", figures.energy_max(character)),
            tracker("wounds", figures.wound_limit(character), is_harm=True),
            tracker("spark", figures.spark_max(character)),
            *(Cell(str(derived.stats[s]), centred=True, tone=s, tip=f"Click to roll {s.title()}") for s in STATS),
            Cell(str(figures.armor_rating(character)[0]), centred=True),
            Cell(f"{derived.xp_left:,}", centred=True, dim=not derived.xp_left, tip=earned),
            Cell(f"{money:,}", centred=True, value=money, limits=Between(min(0, money), MAX_NUMBER)),
            tracker("rations", MAX_NUMBER, "{}"),
            tracker("exhaustion", character.rules.death_level, is_harm=True),
            tracker("contamination", MAX_NUMBER, contamination, is_harm=True),
        )

    def edit(self, row: Character, column: int, value: int | str) -> bool:
        name = COLUMNS[column]
        put = _EDITABLE_FIELDS[name].put
        return member_source(self.doc, row.seat).apply(
            f"Change {row.title}'s {name.title()}", lambda character: put(character, int(value))
        )
