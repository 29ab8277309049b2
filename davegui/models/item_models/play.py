"""The Play page's lists: what a character can roll, and what they can read or use."""

from collections.abc import Hashable

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics import words
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.entries import Boon, Edge, Entry, Gear, Species
from davegui.rules.basics.stats import STAT_DESCRIPTIONS
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, at_hand, conditions, dice_pools, repertoire, roll_costs
from davegui.rules.play.abilities import UsableAbility
from davegui.rules.play.at_hand import Thing
from davegui.rules.play.repertoire import Move


def _about(character: Character, pool: Pool) -> str:
    """Return the line under a roll's name: its damage and notes, or else what its Stat covers."""
    facts = []
    if pool.adds_faces:
        facts += ["add the faces", f"{pool.bonus:+}" if pool.bonus else ""]
    if pool.per_success:
        facts.append(dice_pools.damage_line(pool))
    facts.append(repertoire.knack_occasion(character, pool))
    if pool.key[0] != "knack":  # A Knack's note would repeat its occasion.
        facts.append(pool.note)
    if pool.exhausted and not pool.adds_faces:
        facts.append("Exhausted")
    return words.joined(", ", *facts) or (STAT_DESCRIPTIONS[pool.stat] if pool.stat else "")


def _icon(pool: Pool) -> str:
    if pool.kind == "attack":
        return "bow-arrow" if pool.range == "ranged" else "swords"
    return "timer" if pool.adds_faces else pool.stat or "dices"


def pool_cell(character: Character, pool: Pool) -> Cell:
    about = words.capitalized(_about(character, pool))
    reason = roll_costs.why_not_roll(character, pool)
    tip = words.joined("\n", pool.label, about, reason)
    return Cell(pool.label, about, words.dice(pool.dice), pool.stat or "accent", _icon(pool), dim=bool(reason), tip=tip)


class PoolsModel(RowsModel[Pool]):
    """A list of the dice pools that a character can roll."""

    def __init__(self, doc: Source[Character]) -> None:
        super().__init__(lambda pool: pool_cell(doc.value, pool), lambda pool: pool.key)


class MovesModel(RowsModel[Move]):
    """The list of a character's rolls and attacks, which remembers how each attack's switches are set."""

    def __init__(self) -> None:
        super().__init__()
        self._switched: dict[Hashable, list[str]] = {}

    def key(self, row: Move) -> Hashable:
        return row.key

    def way(self, row: Move) -> Pool:
        """Return the pool that a row rolls with its switches as they are now set."""
        on = self._switched.get(row.key, [])
        return next((way for way in row.ways if row.switched_on(way) == on), row.ways[0])

    def _choose(self, row: Move, way: Pool) -> None:
        self._switched[row.key] = row.switched_on(way)
        self.show(self.rows)

    def flip(self, row: Move, number: int) -> None:
        """Turn one of a row's switches on or off."""
        self._choose(row, row.flipped(self.way(row), row.switches[number]))

    def step(self, row: Move, step: int) -> None:
        """Move to the next combination of a row's switches, or to the previous one if `step` is -1."""
        self._choose(row, row.ways[(row.ways.index(self.way(row)) + step) % len(row.ways)])

    def cells(self, row: Move) -> Cell:
        pool = self.way(row)
        on = row.switched_on(pool)
        return replace(
            pool_cell(row.roller, pool),
            text=words.joined(": ", row.roller.title if row.companion else "", row.ways[0].label),
            switches=tuple((switch, switch in on) for switch in row.switches),
        )


def action_cell(character: Character, action: UsableAbility, target: Character | None) -> Cell:
    """Return the cell for an ability, with its price and any reason why it cannot be used on the target."""
    ability = action.ability
    reason = abilities.why_not_use(character, action, target)
    price = abilities.price_of(character, action)
    icon = "heart-pulse" if ability.restores or ability.mends or ability.cleanses else "sparkles"
    lasting = conditions.describe_condition(action.confers) if action.confers else ""
    tip = words.joined("\n", action.name, str(ability), lasting, reason)
    does = words.capitalized(ability.description)
    return Cell(action.label, does, price, "accent", icon, dim=bool(reason), tip=tip, reason=reason)


def companion_cell(character: Character) -> Cell:
    state = (
        health.status_text(character)
        or f"{character.play.wounds} of {words.with_count(figures.wound_limit(character), 'Wound')}"
    )
    about = words.joined(
        " · ", character.concept.strip(), character.rank.title(), conditions.conditions_line(character)
    )
    return Cell(character.title, about, state, "bad" if character.play.wounds else "muted", "paw-print")


def _gear_cell(item: Gear) -> Cell:
    icon = {"weapon": "sword", "armor": "shirt", "shield": "shield", "heirloom": "gem"}.get(item.kind, "package")
    badge = f"× {item.quantity:,}" if item.quantity != 1 or item.use != "none" else ""
    stowed = "" if item.in_use or not item.quantity else "stowed"
    return Cell(item.title, item.text, words.joined(", ", badge, stowed), "muted", icon, dim=not item.quantity)


def _entry_cell(entry: Entry) -> Cell:
    stat = entry.stat if isinstance(entry, Boon) else None
    if isinstance(entry, Edge):
        icon = "zap"
    elif isinstance(entry, Species):
        icon = "dna"
    else:
        icon = "flame"
    return Cell(entry.title, entry.text, "", stat or "muted", stat or icon)


def thing_cell(character: Character, thing: Thing, target: Character | None) -> Cell:
    """Return the cell for an ability, companion, item or other entry, or for the character's drawbacks."""
    if thing.action:
        return action_cell(character, thing.action, target)
    if thing.companion:
        return companion_cell(thing.companion)
    if thing.entry:
        return _gear_cell(thing.entry) if isinstance(thing.entry, Gear) else _entry_cell(thing.entry)
    return Cell("Drawbacks", "", str(len(at_hand.drawbacks(character))), "bad", "triangle-alert")
