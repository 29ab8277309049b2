"""The rolls and the abilities that a character can click."""

from davegui.models.items.rows import Cell, RowsModel
from davegui.rules.basics import words
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.stats import STAT_COVERS
from davegui.rules.character.character import Character
from davegui.rules.play import pools, trackers
from davegui.rules.play.trackers import Action


def _about(pool: Pool) -> str:
    if pool.adds_faces:
        return words.joined(", ", "add the faces", f"{pool.bonus:+}" if pool.bonus else "")
    facts = []
    if pool.knack:
        facts.append(f"Knack ({pool.knack})")
    if pool.per_success:
        facts.append(f"damage {pools.damage_line(pool)}")
    if pool.exhausted:
        facts.append("Exhausted")
    return ", ".join(facts) or (STAT_COVERS[pool.stat] if pool.stat else "")


def _icon(pool: Pool) -> str:
    if pool.kind == "attack":
        return "swords"
    return "timer" if pool.adds_faces else pool.stat or "dices"


class PoolsModel(RowsModel[Pool]):
    def key(self, row: Pool) -> tuple[object, ...]:
        return row.key

    def cells(self, row: Pool) -> Cell:
        return Cell(row.label, words.capital(_about(row)), words.dice(row.dice), row.stat or "accent", _icon(row))


def action_cell(c: Character, action: Action) -> Cell:
    ability = action.ability
    reason = trackers.why_not_pay(c, ability.spark, ability.energy)
    price = ability.price if action.item is None else f"× {c.gear[action.item].quantity}"
    icon = "heart-pulse" if action.heals else "sparkles"
    sub = reason or words.capital(ability.does)
    return Cell(action.name, sub, price, "accent", icon, dim=bool(reason), tip=f"{action.name}\n{ability}")
