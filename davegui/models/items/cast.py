"""The Table's grid: a row for each member, with the trackers edited in place."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from davegui.models.documents.crowd import member
from davegui.models.documents.document import Source
from davegui.models.items.fields import Field
from davegui.models.items.rows import Cell, EditableRows
from davegui.models.items.trackers import TRACKERS
from davegui.rules.basics.stats import RANKS, STATS, Stat
from davegui.rules.basics.values import LARGEST, Between, clamp, key
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.building.review import review
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing import fight, table
from davegui.rules.directing.table import Table
from davegui.rules.play import clock, scene
from davegui.rules.setting.setting import Setting

HAZARDS = ("rations", "exhaustion", "contamination")
COLUMNS = ("name", "rank", "conditions", "energy", "wounds", "spark", *STATS, "armor", "xp", "money", *HAZARDS)
PLIGHT_ICONS: dict[condition.Plight, str] = {"dead": "skull", "knocked-out": "moon", "terminal": "radiation"}
RANK_ICONS = {"star": "star", "co-star": "user", "extra": "users"}
TEST_WAITS = "Test waits"
TEST_TIP = "A test waits for an answer: select them under Cast, and see For the selected."

_EDITED = TRACKERS | {"money": Field(figures.money, equipment.set_money)}


def icon_of(character: Character) -> str:
    plight = condition.plight(character)
    if plight:
        return PLIGHT_ICONS[plight]
    return "hourglass" if clock.is_behind(character) else RANK_ICONS[character.rank]


def flags_of(character: Character) -> str:
    """All that is true of a member for now."""
    play = character.play
    if not (play.due or play.ahead or play.guarding or play.conditions):
        return ""
    return joined(
        ", ",
        TEST_WAITS if clock.is_behind(character) else "",
        "Guard" if character.play.guarding else "",
        scene.conditions_line(character),
    )


def _name_order(character: Character) -> tuple[str, int, str]:
    """Zombie 2 comes before Zombie 10."""
    return key(fight.stem(character)), len(character.title), character.title


def _rating(stat: Stat, character: Character) -> int:
    return traits(character).stats[stat]


_SORTED_BY: dict[str, Callable[[Character], int | str | tuple[object, ...]]] = {
    "name": _name_order,
    "rank": lambda c: (not c.is_player, RANKS.index(c.rank)),
    "conditions": lambda c: (not flags_of(c), key(flags_of(c))),
    **{stat: partial(_rating, stat) for stat in STATS},
    "armor": lambda c: figures.armor_rating(c)[0],
    "xp": lambda c: traits(c).xp_left,
    **{name: field.get for name, field in _EDITED.items()},
}


class CastModel(EditableRows[Character]):
    def __init__(self, doc: Source[Table], setting_of: Callable[[Character], Setting | None] = lambda _: None) -> None:
        super().__init__(headers=["XP" if name == "xp" else name.title() for name in COLUMNS])
        self.doc = doc
        self._setting_of = setting_of
        self._places: dict[int, int] = {}

    def key(self, row: Character) -> Hashable:
        return row.seat

    def sort_by(self, column: int | None, descending: bool = False) -> None:
        """Once, as they stand now: a row that moved while it was edited would pass the edit to another."""
        cast = (
            () if column is None else sorted(self.doc.value.cast, key=_SORTED_BY[COLUMNS[column]], reverse=descending)
        )
        self._places = {character.seat: place for place, character in enumerate(cast)}
        self.load()

    def load(self) -> None:
        cast, places = self.doc.value.cast, self._places
        self.show(sorted(cast, key=lambda character: places.get(character.seat, LARGEST)) if places else cast)

    def _name(self, character: Character) -> Cell:
        problems = [
            note.text
            for note in review(character, self._setting_of(character))
            if note.problem and character.barred(note.text)
        ]
        tip = joined(
            "\n",
            character.title,
            TEST_TIP if clock.is_behind(character) else "",
            *(f"Breaks a rule: {each}" for each in problems),
        )
        tone = "bad" if problems else "accent"
        return Cell(
            character.title,
            "",
            "!" if problems else "",
            tone,
            icon_of(character),
            condition.is_down(character),
            tip=tip,
        )

    def cells(self, character: Character) -> Sequence[Cell]:
        has = traits(character)

        def tracker(name: str, most: int, text: str = "{} / {}", hurt: bool = False) -> Cell:
            if not most:
                return Cell("–", centred=True, dim=True)
            value = min(LARGEST, TRACKERS[name].get(character))
            tone = "bad" if hurt and value else ""
            return Cell(
                text.format(value, most), centred=True, tone=tone, value=value, limits=Between(0, max(most, value))
            )

        rank = (
            "Player"
            if character.is_player
            else "Ally"
            if table.in_party(self.doc.value, character)
            else character.rank.title()
        )
        money = clamp(figures.money(character), -LARGEST)
        earned = f"{has.xp_left:,} XP to spend, of {has.xp_earned:,} earned"
        return (
            self._name(character),
            Cell(
                condition.status(character) or rank,
                tone="bad" if condition.plight(character) else "",
                centred=True,
                dim=True,
            ),
            Cell(
                flags_of(character),
                tone="accent",
                tip=joined("\n", flags_of(character), TEST_TIP if clock.is_behind(character) else ""),
            ),
            tracker("energy", figures.energy_max(character)),
            tracker("wounds", figures.wound_limit(character), hurt=True),
            tracker("spark", figures.spark_max(character)),
            *(Cell(str(has.stats[s]), centred=True, tone=s, tip=f"Click to roll {s.title()}") for s in STATS),
            Cell(str(figures.armor_rating(character)[0]), centred=True),
            Cell(f"{has.xp_left:,}", centred=True, dim=not has.xp_left, tip=earned),
            Cell(f"{money:,}", centred=True, value=money, limits=Between(min(0, money), LARGEST)),
            tracker("rations", LARGEST, "{}"),
            tracker("exhaustion", character.rules.death_level, hurt=True),
            tracker("contamination", LARGEST, "{} " + condition.STAGES[condition.stage(character)], hurt=True),
        )

    def edit(self, row: Character, column: int, value: int | str) -> bool:
        name = COLUMNS[column]
        put = _EDITED[name].put
        return member(self.doc, row.seat).apply(
            f"Change {row.title}'s {name.title()}", lambda character: put(character, int(value))
        )
