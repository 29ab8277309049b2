"""A member of the cast in a few lines: what a Director needs in a fight."""

from davegui.rules import condition, figures, forge, pools
from davegui.rules.character import Character
from davegui.rules.stats import STATS
from davegui.rules.traits import traits
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.gauges import Marked, marked
from davegui.sheet.marks import INK, MUTED, RULE, TINT, WHITE, Die, Placed, moved
from davegui.sheet.parts import CARD_PAD, card
from davegui.sheet.rows import Row, beside, block, indented
from davegui.sheet.sections import initiative_words, roll_words
from davegui.sheet.tallies import cells, tokens, write_in
from davegui.sheet.text import RIGHT, Style, bold, fitted, label, paragraph

_TEXT = Style(7.5)
_RANK = 44
_WHOLE = 330  # a card up to this tall is never split


def member_card(width: float, c: Character, current: bool) -> list[Row]:
    inner, has = width - 2 * CARD_PAD, traits(c)
    rank = label(0, 2.5, inner, Style(7.5, "bold", MUTED, RIGHT), c.rank.title())
    about = (c.concept, c.species.title if c.species else "", c.player, condition.status(c) * current)
    rows = indented(fitted(inner - _RANK, Style(12, "display"), c.title, 9), 0, rank)
    rows += paragraph(inner, Style(7.5, "italic", MUTED), " · ".join(filter(None, map(str.strip, about))))
    rows.append(_stats(inner, c))
    rows += paragraph(
        inner,
        _TEXT,
        *(bold("Armor "), f"{figures.armor_rating(c)[0]:,}    "),
        *(bold("Speed "), f"{figures.speed(c):,} ft    "),
        *(bold("Initiative "), initiative_words(c)),
    )
    lists = {
        "Attacks": [f"{p.label} ({roll_words(p)}; {pools.damage_line(p)})" for p in pools.attacks(c, stowed=True)],
        "Knack": [f"{knack.when.strip() or entry.title} ({knack.stat.title()})" for entry, knack, _ in pools.knacks(c)],
        "Boons": [boon.title for boon in has.boons],
        "Edges": [held.title for held in has.edges.values()],
        "Secrets": [f"{secret.title} ({secret.price})" for secret in has.secrets],
        "Qualities": [quality.title for _, quality in forge.working(c)],
    }
    for name, items in lists.items():
        if items:
            rows += block(paragraph(inner, _TEXT, bold(f"{name} "), " · ".join(items)), 1)
    rows += _trackers(inner, c, marked(c, current))
    star = c.rank == "star"
    return card(width, rows, INK if star else RULE, TINT if star else "", _WHOLE)


def _stats(width: float, c: Character) -> Row:
    marks: list[Placed] = []
    for n, stat in enumerate(STATS):
        x, colour, rating = n * width / len(STATS), STAT_COLOURS[stat], traits(c).stats[stat]
        marks.append((x, 0, Die(12, rating, colour, WHITE, colour)))
        marks += label(x + 14.5, 1.4, 50, Style(7.5, "bold", colour), f"{stat.title()} {rating}")
    return Row(14.5, marks, gap=2.5)


def _track(name: str, indent: float, track: Row) -> list[Row]:
    return [Row(track.height, label(0, 0.8, indent, _TEXT, bold(name)) + moved(track.marks, indent, 0), gap=3)]


def _trackers(width: float, c: Character, now: Marked) -> list[Row]:
    half, rules = width / 2, c.rules
    left = [_track("Wounds", 44, tokens(half - 48, "wound", figures.wound_limit(c), now.wounds, 11))]
    rows: list[Row] = []
    if c.rank == "star":
        left.append(_track("Spark", 36, tokens(half - 36, "spark", figures.spark_max(c), now.spark_spent, 11)))
        most = figures.energy_max(c)
        rows += _track(f"Energy {most:,}", 48, cells(width - 48, most, now.energy_lost, 6))
    if rules.survival:
        left.append(_track("Exhaustion", 44, tokens(half - 48, "level", rules.death_level, now.exhaustion, 10)))
    if rules.contamination:
        limit = label(33, 1.5, 34, Style(6.5, ink=MUTED), f"of {rules.terminal_points}")
        left.append(_track("Contamination", 56, Row(11, write_in(30, 11, now.contamination) + limit)))
    for n in range(0, len(left), 2):
        rows += beside(*zip((0, half), left[n : n + 2], strict=False))
    return rows
