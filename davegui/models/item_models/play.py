"""The cells for a character's rolls, abilities and companions, in the lists of the pages other than Play."""

from davegui.models.item_models.rows import Cell
from davegui.rules.basics import words
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.stats import STAT_DESCRIPTIONS
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, conditions, dice_pools, roll_costs
from davegui.rules.play.abilities import UsableAbility


def _about(pool: Pool) -> str:
    """Return the line under a roll's name: its damage and notes, or else what its Stat covers."""
    facts = []
    if pool.adds_faces:
        facts += ["add the faces", f"{pool.bonus:+}" if pool.bonus else ""]
    if pool.per_success:
        facts.append(dice_pools.damage_line(pool))
    facts.append("Knack" if pool.knack else "")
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
    about = words.capitalized(_about(pool))
    reason = roll_costs.why_not_roll(character, pool)
    tip = words.joined("\n", pool.label, about, reason)
    return Cell(pool.label, about, words.dice(pool.dice), pool.stat or "accent", _icon(pool), dim=bool(reason), tip=tip)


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
