"""The rolls and the abilities that a character can click."""

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.rules.basics import words
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.stats import STAT_COVERS
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, acts, pools, scene
from davegui.rules.play.abilities import Action


def _about(pool: Pool) -> str:
    facts = []
    if pool.adds_faces:
        facts += ["add the faces", f"{pool.bonus:+}" if pool.bonus else ""]
    if pool.per_success:
        facts.append(f"damage {pools.damage_line(pool)}")
    if pool.knack and not pool.label.endswith(pool.knack):  # a Knack's own row says in its note when it applies
        facts.append(f"Knack ({pool.knack})")
    facts += [pool.note, "Exhausted" if pool.exhausted and not pool.adds_faces else ""]
    return words.joined(", ", *facts) or (STAT_COVERS[pool.stat] if pool.stat else "")


def _icon(pool: Pool) -> str:
    if pool.kind == "attack":
        return "bow-arrow" if pool.range == "ranged" else "swords"
    return "timer" if pool.adds_faces else pool.stat or "dices"


class PoolsModel(RowsModel[Pool]):
    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self._doc = doc

    def key(self, row: Pool) -> tuple[object, ...]:
        return row.key

    def cells(self, row: Pool) -> Cell:
        about = words.capital(_about(row))
        reason = acts.why_not_roll(self._doc.value, row)
        tip = words.joined("\n", row.label, about, reason)
        return Cell(row.label, about, words.dice(row.dice), row.stat or "accent", _icon(row), dim=bool(reason), tip=tip)


def action_cell(c: Character, action: Action, target: Character | None) -> Cell:
    ability = action.ability
    reason = abilities.why_not_use(c, action, target)
    price = ability.price if action.item is None else f"× {c.gear[action.item].quantity}"
    icon = "heart-pulse" if ability.restores or ability.mends or ability.cleanses else "sparkles"
    lasting = scene.describe_condition(action.confers) if action.confers else ""
    tip = words.joined("\n", action.name, str(ability), lasting, reason)
    does = words.capital(ability.does)
    return Cell(action.name, does, price, "accent", icon, dim=bool(reason), tip=tip, reason=reason)
