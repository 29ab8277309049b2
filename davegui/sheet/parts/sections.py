"""The two columns of a character sheet: all that the character can do and has, in full."""

from collections.abc import Iterable, Iterator, Sequence

from davegui.rules.basics.dice import Pool
from davegui.rules.basics.effects import BaseEffect
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import count, dice
from davegui.rules.building import equipment, forge
from davegui.rules.character import qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import is_strong, traits
from davegui.rules.play import pools
from davegui.sheet.marks import ALERT, GOLD, INK, RULE, TINT, WHITE, Placed, diamond, line
from davegui.sheet.parts import BETWEEN, CARD_PAD, HANG, card, chip, section
from davegui.sheet.rows import SHORT, Row, beside, block, indented
from davegui.sheet.text import RIGHT, TITLE, Span, Style, bold, italic, paragraph

_SOCKET = 9
_TIGHT = 7.5


def wording(entry: Entry, grade: int = 1) -> str:
    """Its text, or failing that what its effects say."""
    return entry.text.strip() or " ".join(f"{str(each).rstrip('.')}." for each in entry.each(BaseEffect, grade))


def roll_words(pool: Pool) -> str:
    return dice(pool.dice) + (", Knack" if pool.knack else "")


def initiative_words(c: Character) -> str:
    pool = pools.initiative_pool(c)
    return f"{pool.dice}d6" + (f" {pool.bonus:+,}" if pool.bonus else "")


def _lead(name: str, text: str) -> list[Span]:
    return [bold(name), f"  {text}" if text else ""]


class Sections:
    """One character at one column width and type size. The smallest sizes also run short lines together."""

    def __init__(self, c: Character, width: float, size: float) -> None:
        self.c, self.has, self.width, self.style = c, traits(c), width, Style(size)
        self.gap, self.tight = (size - 5.6) * 1.1, size <= _TIGHT
        self.short = SHORT if size >= _TIGHT else 0  # the last resort is to split entries between columns
        self.carded = qualities.trademarks(c) if c.rules.trademark_items else []

    def rows(self) -> Iterator[Row]:
        c, width = self.c, self.width
        waiting = forge.waiting(c)
        to_place = f"{count(waiting, 'Quality', 'Qualities')} to place" if waiting else ""
        yield from section(width, "Attacks", self._attacks(), "roll and damage")
        yield from section(width, "Knack when…", self._knacks(), "a 4 scores too")
        yield from section(width, "Boons", self._boons())
        yield from section(width, "Edges", self._edges())
        yield from section(width, "Species", self._species())
        yield from section(width, "Strangecraft", self._craft())
        yield from section(width, "Trademark Items", self._trademarks(), to_place)
        yield from section(width, "Gear", self._gear())

    def _item(self, spans: Iterable[Span], stat: Stat | None = None) -> list[Row]:
        rows = paragraph(self.width - HANG, self.style, *spans)
        return block(indented(rows, HANG, chip(stat, self.style.size)), self.gap, short=self.short)

    def _asides(self, *asides: tuple[str, str]) -> list[Span]:
        """Labelled remarks after an entry, such as its drawback. Empty ones are left out."""
        lead = "  " if self.tight else "\n"
        return [span for name, text in asides if text.strip() for span in (italic(f"{lead}{name}: "), text.strip())]

    def _items(self, items: Sequence[Sequence[Span]], stat: Stat | None = None) -> Iterator[Row]:
        if self.tight and items:
            items = [[span for item in items for span in (BETWEEN, *item)][1:]]
        for item in items:
            yield from self._item(item, stat)

    def _attacks(self) -> Iterator[Row]:
        width, style = self.width, self.style
        roll, damage = style.size * 6.6, style.size * 8.2
        name = width - HANG - roll - damage
        for number, pool in enumerate(pools.attacks(self.c, stowed=True)):
            rows = beside(
                (0, paragraph(name - 4, style, bold(pool.label))),
                (name, paragraph(roll, style, roll_words(pool))),
                (name + roll, paragraph(damage, style._replace(align=RIGHT), pools.damage_line(pool))),
            )
            divider: list[Placed] = [(HANG, -self.gap / 2, line(width - HANG, 0, RULE, 0.3))] if number else []
            yield from block(indented(rows, HANG, [*chip(pool.stat, style.size), *divider]), self.gap)

    def _knacks(self) -> Iterator[Row]:
        for stat in STATS:
            knacks = pools.knacks(self.c, stat)
            whens = [
                (k.effect.when.strip() or f"rolling {stat.title()}", italic(f" ({k.entry.title})")) for k in knacks
            ]
            yield from self._items(whens, stat)

    def _boons(self) -> Iterator[Row]:
        for boon in self.has.boons:
            yield from self._item(_lead(boon.title, wording(boon)), boon.stat)

    def _edges(self) -> Iterator[Row]:
        for held in self.has.edges.values():
            edge = held.edge
            asides = self._asides(("Second grade", edge.second if held.grade > 1 else ""), ("Drawback", edge.drawback))
            yield from self._item([*_lead(held.title, wording(edge, held.grade)), *asides])

    def _species(self) -> Iterator[Row]:
        c = self.c
        if c.species:
            gifts = ", ".join(gift.title for gift in (*c.species_boons, *c.species_edges))
            text, asides = wording(c.species), self._asides(("Gifts", gifts), ("Drawback", c.species.drawback))
            if text or asides:
                yield from self._item([*_lead(c.species.title, text), *asides])

    def _craft(self) -> Iterator[Row]:
        craft, strong = self.c.craft, is_strong(self.c)
        if craft:
            yield from self._item(
                [*_lead(craft.title, wording(craft)), *self._asides(("Weakness", craft.weakness * strong))]
            )
        for secret in self.has.secrets:
            name, text = _lead(secret.title, wording(secret))
            stronger = self._asides(("Stronger", secret.stronger * strong))
            yield from self._item([name, italic(f" ({secret.price})"), text, *stronger])

    def _facts(self, item: Gear) -> str:
        idle = "not attuned" if item.kind == "heirloom" else "stowed"
        facts = [item.base if item.base != item.name else "", equipment.summary(self.c.rules, item)]
        return ", ".join(filter(None, [*facts, idle if item.quantity and not item.in_use else ""]))

    def _trademarks(self) -> Iterator[Row]:
        c, style, inner = self.c, self.style, self.width - 2 * CARD_PAD
        flags = qualities.flags(c) if self.carded else {}
        for index in self.carded:
            item = c.gear[index]
            gems = [diamond(7, GOLD if n < len(item.qualities) else WHITE, GOLD) for n in range(qualities.sockets(c))]
            left = inner - len(gems) * _SOCKET
            title = paragraph(left - 4, TITLE, _counted(item))
            rows = indented(title, 0, [(left + 2 + n * _SOCKET, 3.5, gem) for n, gem in enumerate(gems)])
            rows += paragraph(inner, style, italic(self._facts(item)))
            rows += paragraph(inner, style, wording(item))
            for socket, quality in enumerate(item.qualities):
                flag = flags.get((index, socket), "")
                lines = [*paragraph(inner - HANG, style, *_lead(quality.title, wording(quality)))]
                lines += paragraph(inner - HANG, Style(style.size, "italic", ALERT), flag and f"Flagged: {flag}.")
                gem = diamond(6, WHITE, INK) if flag else diamond(6, GOLD, GOLD)
                rows += block(indented(lines, HANG, [(1, style.size * 0.6 - 3, gem)]), 2)
            yield from card(self.width, rows, GOLD, TINT, short=220)

    def _gear(self) -> Iterator[Row]:
        carded, items = set(self.carded), []
        for index, item in enumerate(self.c.gear):
            if index not in carded:
                name, text = _lead(_counted(item), wording(item))
                facts = self._facts(item)
                items.append([name, italic(f"  {facts}." if facts else ""), text])
        return self._items(items)


def _counted(item: Gear) -> str:
    return item.title + (f" ×{item.quantity:,}" if item.quantity != 1 else "")
