"""The Table's grid: a row for each member, with the trackers edited in place."""

from collections.abc import Hashable, Sequence

from davegui.models.documents.crowd import member
from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, EditableRows
from davegui.models.items.trackers import TRACKERS
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import LARGEST, Between
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.play import scene

COLUMNS = ("name", "rank", *STATS, "armor", *TRACKERS)
PLIGHT_ICONS: dict[condition.Plight, str] = {"dead": "skull", "knocked-out": "moon", "terminal": "radiation"}
RANK_ICONS = {"star": "star", "co-star": "user", "extra": "users"}


class CastModel(EditableRows[Character]):
    def __init__(self, doc: Source[Table]) -> None:
        super().__init__(headers=[name.title() for name in COLUMNS])
        self.doc = doc

    def key(self, row: Character) -> Hashable:
        return row.seat

    def cells(self, c: Character) -> Sequence[Cell]:
        plight = condition.plight(c)
        stats = traits(c).stats

        def tracker(name: str, most: int, text: str = "{} / {}", hurt: bool = False) -> Cell:
            if not most:
                return Cell("–", centred=True, dim=True)
            value = min(LARGEST, TRACKERS[name].get(c))
            tone = "bad" if hurt and value else ""
            return Cell(
                text.format(value, most), centred=True, tone=tone, value=value, limits=Between(0, max(most, value))
            )

        return (
            Cell(
                c.title,
                badge=scene.conditions_line(c),
                tone="accent",
                icon=PLIGHT_ICONS[plight] if plight else RANK_ICONS[c.rank],
                dim=condition.is_down(c),
            ),
            Cell(
                condition.status(c) or ("Player" if c.is_player else c.rank.title()),
                tone="bad" if plight else "",
                centred=True,
                dim=True,
            ),
            *(Cell(str(stats[s]), centred=True, tone=s, tip=f"Click to roll {s.title()}") for s in STATS),
            Cell(str(figures.armor_rating(c)[0]), centred=True),
            tracker("energy", figures.energy_max(c)),
            tracker("wounds", figures.wound_limit(c), hurt=True),
            tracker("spark", figures.spark_max(c)),
            tracker("rations", LARGEST, "{}"),
            tracker("exhaustion", c.rules.death_level, hurt=True),
            tracker("contamination", LARGEST, "{} " + condition.STAGES[condition.stage(c)], hurt=True),
        )

    def edit(self, row: Character, column: int, value: int | str) -> bool:
        name = COLUMNS[column]
        put = TRACKERS[name].put
        return member(self.doc, row.seat).apply(f"Change {row.title}'s {name.title()}", lambda c: put(c, int(value)))
