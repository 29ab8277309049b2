"""A member of the cast in a few lines: what a Director needs in a fight."""

from msgspec.structs import replace

from davegui.rules.basics.stats import STATS
from davegui.rules.character import condition, figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import pools
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.gauges import Marked, marked
from davegui.sheet.marks import INK, MUTED, RULE, TINT, WHITE, Die, Placed, moved
from davegui.sheet.parts import BETWEEN, CARD_PAD, card
from davegui.sheet.rows import Row, beside, block, indented
from davegui.sheet.sections import initiative_words, roll_words
from davegui.sheet.tallies import tokens, write_in
from davegui.sheet.text import CAPTION, RIGHT, TITLE, Span, Style, bold, fitted, italic, label, paragraph

_RANK = 44  # the room beside the name
_WHOLE = 330  # a card up to this tall is not split over two columns


def member_card(width: float, c: Character, current: bool, tight: bool) -> list[Row]:
    """A `tight` card has smaller type and runs its lists together."""
    inner, style, star = width - 2 * CARD_PAD, Style(7 if tight else 7.5), c.rank == "star"
    rank = label(0, 2.5, inner, Style(7.5, "bold", MUTED, RIGHT), c.rank.title())
    about = (c.concept, c.species.title if c.species else "", c.player, condition.status(c) * current)
    rows = indented(fitted(inner - _RANK, TITLE, c.title, 9), 0, rank)
    rows += paragraph(inner, Style(style.size, "italic", MUTED), BETWEEN.join(filter(None, map(str.strip, about))))
    rows = [*(replace(row, glued=True) for row in rows), _stats(inner, c)]
    lists = _lists(c)
    for spans in [[span for each in lists for span in (*each, "   ")]] if tight else lists:
        rows += block(paragraph(inner, style, *spans), 1)
    rows += _trackers(inner, c, marked(c, current))
    return card(width, rows, INK if star else RULE, TINT if star else "", _WHOLE)


def _stats(width: float, c: Character) -> Row:
    marks: list[Placed] = []
    for n, stat in enumerate(STATS):
        x, colour, rating = n * width / len(STATS), STAT_COLOURS[stat], traits(c).stats[stat]
        marks.append((x, 0, Die(12, rating, colour, WHITE, colour)))
        marks += label(x + 14.5, 1.4, 50, Style(7.5, "bold", colour), f"{stat.title()} {rating}")
    return Row(13.5, marks, gap=2, glued=True)


def _lists(c: Character) -> list[list[Span]]:
    has = traits(c)
    found: list[list[Span]] = [
        [
            *(bold("Armor "), f"{figures.armor_rating(c)[0]:,}   "),
            *(bold("Speed "), f"{figures.speed(c):,} ft   "),
            *(bold("Initiative "), initiative_words(c)),
        ]
    ]
    knacks: list[Span] = []
    for stat in STATS:
        if whens := [knack.when.strip() or entry.title for entry, knack, _ in pools.knacks(c, stat)]:
            knacks += [italic(f" {stat.title()}: "), "; ".join(whens) + "."]
    named = {
        "Attacks": [f"{p.label} ({roll_words(p)}; {pools.damage_line(p)})" for p in pools.attacks(c, stowed=True)],
        "Boons": [boon.title for boon in has.boons],
        "Edges": [held.title for held in has.edges.values()],
        "Secrets": [f"{secret.title} ({secret.price})" for secret in has.secrets],
        "Qualities": [quality.title for _, quality in qualities.working(c)],
    }
    found += [[bold(f"{name}\u00a0"), BETWEEN.join(items)] for name, items in named.items() if items]
    if knacks:
        found.insert(2, [bold("Knack"), *knacks])
    return found


def _track(name: str, indent: float, track: Row) -> list[Row]:
    return [Row(track.height, label(0, 1.2, indent, Style(7, "bold"), name) + moved(track.marks, indent, 0), gap=3)]


def _trackers(width: float, c: Character, now: Marked) -> list[Row]:
    rules, third = c.rules, width / 3
    tracks = [_track("Wounds", 29, tokens(third - 32, "wound", figures.wound_limit(c), now.wounds, 11))]
    if c.rank == "star":
        energy = write_in(22, 11, now.energy) + label(24, 1.6, 34, CAPTION, f"of {figures.energy_max(c):,}")
        tracks.append(_track("Energy", 26, Row(11, energy)))
        tracks.append(_track("Spark", 22, tokens(third - 22, "spark", figures.spark_max(c), now.spark_spent, 11)))
    if rules.survival:
        tracks.append(_track("Exhaustion", 40, tokens(third - 46, "level", rules.death_level, now.exhaustion, 10)))
    if rules.contamination:
        tracks.append(_track("Contamination", 53, Row(11, write_in(third - 56, 11, now.contamination))))
    lines = (zip((0, third, 2 * third), tracks[n : n + 3], strict=False) for n in range(0, len(tracks), 3))
    return [row for line in lines for row in beside(*line)]
