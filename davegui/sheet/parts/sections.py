"""The lists and tables of a character's sheet, each under its heading."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from davegui.rules.basics.stats import Stat
from davegui.sheet.content.actions import AbilityText, AttackText
from davegui.sheet.content.character import SheetContent
from davegui.sheet.content.gear import CarriedItem, TrademarkItem
from davegui.sheet.drawing.colours import ACCENT, TINT
from davegui.sheet.drawing.marks import moved
from davegui.sheet.drawing.rows import SHORT, Row, block, indented
from davegui.sheet.drawing.text import TITLE, TextSpan, TextStyle, bold, italic, paragraph
from davegui.sheet.parts import elements
from davegui.sheet.parts.elements import (
    CARD_PAD,
    ENTRY_GAP,
    HANGING_INDENT,
    section,
    stat_chip,
    table_row,
    writing_lines,
)
from davegui.sheet.parts.tick_boxes import tick_boxes

_SMALL = 7.5  # below this text size, an entry may be split between columns to save room


class Sections:
    """A builder of a sheet's lists and tables at one width and text size.

    With `tight`, short lines are run together and the gaps are smaller.
    """

    def __init__(self, content: SheetContent, width: float, size: float, tight: bool = False) -> None:
        self.content = content
        self.width = width
        self.style = TextStyle(size)
        self.tight = tight
        self.gap = (size - 5.6) * (0.7 if tight else 1)

    def _bulleted(self, rows: Sequence[Row], stat: Stat | None = None) -> list[Row]:
        short = SHORT if self.style.size >= _SMALL else 0
        return block(indented(rows, HANGING_INDENT, stat_chip(stat, self.style.size)), self.gap, short=short)

    def attacks(self, spare: int = 0) -> Iterator[Row]:
        width, size = self.width, self.style.size
        damage = width - size * 6.8
        roll = damage - size * 6.8
        rows = [row for attack in self.content.attacks for row in self._attack(attack, roll, damage)]
        rows += writing_lines(width, spare, "attack", (roll, damage))
        return section(width, "Attacks", rows, captions=((roll, "Roll"), (damage, "Damage")))

    def _attack(self, attack: AttackText, roll: float, damage: float) -> list[Row]:
        style = self.style
        name = [*paragraph(roll - HANGING_INDENT - 4, style, bold(attack.name))]
        if attack.remarks:  # the remarks get their own line, which continues under the roll and the damage
            name += paragraph(self.width - HANGING_INDENT, style, italic(attack.remarks))
        return table_row(
            self.width,
            self.gap / 2,
            (0, indented(name, HANGING_INDENT, stat_chip(attack.stat, style.size))),
            (roll, paragraph(damage - roll - 2, style, attack.roll)),
            (damage, paragraph(self.width - damage, style, attack.damage)),
        )

    def knacks(self) -> Iterator[Row]:
        rows: list[Row] = []
        for stat, knacks in groupby(self.content.knacks, lambda knack: knack.stat):
            items: list[list[TextSpan]] = [[knack.when, italic(f" ({knack.giver})")] for knack in knacks]
            if self.tight:
                items = [[span for item in items for span in (ENTRY_GAP, *item)][1:]]
            for item in items:
                rows += self._bulleted(paragraph(self.width - HANGING_INDENT, self.style, *item), stat)
        return section(self.width, "Knack when…", rows, "a 4 scores too")

    def abilities(self) -> Iterator[Row]:
        name, does = 52, 160
        rows = (row for ability in self.content.abilities for row in self._ability(ability, name, does))
        return section(self.width, "Abilities", rows, captions=((does, "What it does"),))

    def _ability(self, ability: AbilityText, name: float, does: float) -> list[Row]:
        return table_row(
            self.width,
            self.gap / 2,
            (0, paragraph(name - 4, self.style._replace(face="bold", ink=ACCENT), ability.price)),
            (name, paragraph(does - name - 6, self.style, bold(ability.name))),
            (does, paragraph(self.width - does, self.style, ability.does)),
        )

    def texts(self) -> Iterator[Row]:
        """Yield every entry in full, and then the Trademark Items."""
        width, size = self.width, self.style.size
        for title, entries in self.content.texts.items():
            blocks = (
                self._bulleted(elements.entry_rows(width - HANGING_INDENT, size, e, self.tight), e.stat)
                for e in entries
            )
            yield from section(width, title, (row for rows in blocks for row in rows))
        cards = (row for item in self.content.trademarks for row in self._trademark(item))
        yield from section(width, "Trademark Items", cards, self.content.forge_note)

    def _trademark(self, item: TrademarkItem) -> list[Row]:
        inner = self.width - 2 * CARD_PAD
        gems, taken = elements.sockets(len(item.qualities), item.sockets)
        rows = indented(paragraph(inner - taken - 4, TITLE, item.wording.title), 0, moved(gems, inner - taken + 2, 3.5))
        rows += paragraph(inner, self.style, italic(item.wording.facts))
        rows += paragraph(inner, self.style, item.wording.text)
        for quality in item.qualities:
            rows += elements.quality_rows(inner, self.style.size, quality)
        return elements.card(self.width, rows, ACCENT, TINT, short=220)

    def gear_list(self) -> Iterator[Row]:
        width, size = self.width - HANGING_INDENT, self.style.size
        blocks = (
            elements.entry_rows(width, size, item.wording._replace(title=item.counted)) for item in self.content.gear
        )
        return section(self.width, "Gear", (row for rows in blocks for row in self._bulleted(rows)))

    def gear_table(self, spare: int, boxes: bool) -> Iterator[Row]:
        """Return the gear as a table with `spare` empty lines. With `boxes`, each consumable has boxes to tick."""
        number = self.width - 108
        rows = [row for item in self.content.gear for row in self._carried(item, number, boxes)]
        rows += writing_lines(self.width, spare, "gear", (number,))
        return section(self.width, "Gear", rows, captions=((number, "How many"),))

    def _carried(self, item: CarriedItem, number: float, boxes: bool) -> list[Row]:
        left = number + 22
        track = tick_boxes(self.width - left, item.quantity if boxes and item.runs_out else 0, 0, 8, lines=3)
        return table_row(
            self.width,
            self.gap / 2,
            (0, elements.entry_rows(number - 6, self.style.size, item.wording)),
            (number, paragraph(self.width - number, self.style, f"{item.quantity:,}")),
            (left, [Row(track.height + 1.5, moved(track.marks, 0, 1.5))]),
        )
