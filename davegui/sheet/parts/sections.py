"""The lists and tables of a character's sheet, each under its heading."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from msgspec.structs import replace

from davegui.rules.basics.stats import Stat
from davegui.rules.basics.words import joined, with_count
from davegui.sheet.content.actions import ALWAYS, KNACK_RULE, AbilityText
from davegui.sheet.content.attacks import ATTACK_RULE, AttackText
from davegui.sheet.content.character import SheetContent
from davegui.sheet.content.conditions import definitions
from davegui.sheet.content.gear import TrademarkItem
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, ALERT, TINT
from davegui.sheet.drawing.marks import Art, moved
from davegui.sheet.drawing.rows import SHORT, Row, block, height_of, indented
from davegui.sheet.drawing.text import RIGHT, TITLE, TextSpan, TextStyle, bold, italic, label, paragraph
from davegui.sheet.parts import elements
from davegui.sheet.parts.elements import (
    CARD_PAD,
    ENTRY_GAP,
    HANGING_INDENT,
    section,
    stat_chip,
    writing_lines,
)
from davegui.sheet.parts.tick_boxes import tick_boxes, tick_boxes_width

_BOX = 8
_FEW_BOXES = 15  # this many boxes fit beside a text
_TARGET_BOXES = 3  # for an ability that can be used once on each target
_PACK_ART = "knapsack"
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
        self._art_size = size * (1.5 if tight else 2)
        self._beside_art = width - self._art_size - 5

    def _bulleted(self, rows: Sequence[Row], stat: Stat | None = None) -> list[Row]:
        short = SHORT if self.style.size >= _SMALL else 0
        return block(indented(rows, HANGING_INDENT, stat_chip(stat, self.style.size)), self.gap, short=short)

    def _illustrated(self, rows: Sequence[Row], art: str, ink: str = ACCENT) -> list[Row]:
        """Return the rows with an icon in the margin. They must have been laid out `self._beside_art` wide."""
        side = min(self._art_size, height_of(rows))
        return block(
            indented(rows, self.width - self._beside_art, [((self._art_size - side) / 2, 0, Art(art, side, ink))]),
            self.gap,
        )

    def _with_boxes(self, most: int, used: int, *spans: TextSpan) -> list[Row]:
        """Return text with boxes to tick at its right, or with the boxes below it if there are many."""
        width = self._beside_art
        boxes = tick_boxes(width, most, used if self.content.is_current else 0, _BOX, lines=3)
        if most > _FEW_BOXES:
            return [*paragraph(width, self.style, *spans), replace(boxes, gap=1)]
        left = width - tick_boxes_width(most, _BOX)
        return indented(paragraph(left - 4, self.style, *spans), 0, moved(boxes.marks, left, 1.5))

    def attacks(self, spare: int = 0) -> Iterator[Row]:
        rows = [row for attack in self.content.attacks for row in self._attack(attack)]
        return section(self.width, "Attacks", rows + writing_lines(self.width, spare, "attack"), ATTACK_RULE)

    def _attack(self, attack: AttackText) -> list[Row]:
        style, width = self.style, self._beside_art
        ink = STAT_COLOURS[attack.stat] if attack.stat else ACCENT
        roll = label(0, 0, width, TextStyle(style.size, "bold", ink, RIGHT), attack.roll)
        name = bold(attack.name), italic(f" ({attack.base})" if attack.base else "")
        rows = indented(paragraph(width - style.size * 6.8, style, *name), 0, roll)
        rows += paragraph(width, style, joined(", ", attack.damage, attack.remarks))
        for variant in attack.variants:
            rows += paragraph(width, style, italic(f"{variant.label}: "), variant.text)
        for quality in attack.qualities:
            rows += paragraph(width, style, italic(f"{quality.label}: "), quality.text)
        for supply in attack.supplies:
            rows += self._with_boxes(
                supply.full, supply.full - supply.left, italic(with_count(supply.full, supply.kind.removesuffix("s")))
            )
        return self._illustrated(rows, attack.art, ink)

    def knacks(self) -> Iterator[Row]:
        rows: list[Row] = []
        for stat, knacks in groupby(self.content.knacks, lambda knack: knack.stat):
            items: list[list[TextSpan]]
            if self.tight:
                items = [[ENTRY_GAP.join(dict.fromkeys(knack.when for knack in knacks))]]
            else:
                items = [[knack.when, italic(f" ({knack.giver})")] for knack in knacks]
            for item in items:
                rows += self._bulleted(paragraph(self.width - HANGING_INDENT, self.style, *item), stat)
        return section(self.width, "Knack when…", rows, KNACK_RULE)

    def abilities(self, with_other_talents: bool) -> Iterator[Row]:
        listed = self.content.abilities + (self.content.other_talents if with_other_talents else ())
        return section(self.width, "Abilities", (row for each in listed for row in self._ability(each)))

    def _ability(self, ability: AbilityText) -> list[Row]:
        """Return an ability's name, price and text. One that has a limit has a box to tick when it is used."""
        price = italic(f" ({ability.price})" if ability.price not in ("", "Free", ALWAYS) else "")
        spans = bold(ability.name), price, f"  {ability.text}"
        if ability.action and ability.limit:
            boxes = _TARGET_BOXES if ability.action.ability.counts_each_target else 1
            return self._illustrated(self._with_boxes(boxes, ability.times_used, *spans), ability.art)
        return self._illustrated(paragraph(self._beside_art, self.style, *spans), ability.art)

    def pack(self) -> Iterator[Row]:
        """Yield what runs out, with boxes to tick, and then the names of all other gear and of the companions."""
        rows: list[Row] = []
        others = []
        attacks_with = {attack.pool.weapon for attack in self.content.attacks}
        for each in self.content.gear:
            facts = f" ({each.wording.facts})" if each.wording.facts and each.item.kind != "weapon" else ""
            if each.charges:
                _, left, full = each.charges
                lines = self._with_boxes(full, full - left, bold(each.counted), italic(facts))
                rows += self._illustrated(lines, each.wording.art)
            elif each.runs_out:
                lines = self._with_boxes(each.quantity, 0, bold(each.counted), italic(facts))
                rows += self._illustrated(lines, each.wording.art)
            elif each.item.item_id not in attacks_with:
                others.append(each.counted)
        weapons = {attack.name for attack in self.content.attacks}
        others += [each.title_with_kind for each in self.content.trademarks if each.wording.title not in weapons]
        others += [each.wording.title for each in self.content.companions]
        if others:
            rows += self._illustrated(paragraph(self._beside_art, self.style, ENTRY_GAP.join(others)), _PACK_ART)
        return section(self.width, "Pack", rows)

    def drawbacks(self) -> Iterator[Row]:
        blocks = (
            self._illustrated(elements.entry_rows(self._beside_art, self.style.size, each), each.art, ALERT)
            for each in self.content.drawbacks
        )
        return section(self.width, "Drawbacks", chain.from_iterable(blocks))

    def conditions(self, own: bool = False) -> Iterator[Row]:
        """Define the conditions that the sheet names. With `own`, also those that its abilities give."""
        found = self.content.conditions_to_define
        if own:
            given = [
                each for ability in self.content.abilities for each in self.content.conditions_given_by(ability.name)
            ]
            found += definitions(given, *(each.title for each in given))
        blocks = (
            block(paragraph(self.width, self.style, bold(each.label), f"  {each.text}"), self.gap) for each in found
        )
        return section(self.width, "What the conditions mean", chain.from_iterable(blocks))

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

    def gear(self, spare: int = 0) -> Iterator[Row]:
        """Return the gear with its whole text, followed by `spare` empty lines."""
        rows: list[Row] = []
        for item in self.content.gear:
            lines = elements.entry_rows(self._beside_art, self.style.size, item.wording._replace(title=item.counted))
            rows += self._illustrated(lines, item.wording.art)
        return section(self.width, "Gear", rows + writing_lines(self.width, spare, "gear"))
