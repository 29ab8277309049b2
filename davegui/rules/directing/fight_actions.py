"""The actions that a fighter can take with one click on the Fight page."""

from typing import Literal, NamedTuple

from davegui.rules.basics.dice import RollKey
from davegui.rules.basics.words import joined
from davegui.rules.character.character import Character
from davegui.rules.directing import automatic_attacks
from davegui.rules.play import abilities, dice_pools
from davegui.rules.play.abilities import UsableAbility


class FightAction(NamedTuple):
    """One action of a fighter: an attack, an ability, healing Energy, medical attention or a contest."""

    kind: Literal["attack", "ability", "heal", "mend", "contest"]
    roll: RollKey = ()
    action: UsableAbility | None = None

    @property
    def needs_target(self) -> bool:
        return self.action is None or self.action.ability.needs_target


def fight_actions(character: Character) -> dict[FightAction, str]:
    """Return the character's actions, each with its label. The attacks come first."""
    found = {
        FightAction("attack", pool.key): joined(" · ", pool.label, dice_pools.cost_line(pool))
        for pool in automatic_attacks.attacks(character)
    }
    for action in abilities.usable_abilities(character):
        if action.is_act:
            found[FightAction("ability", action=action)] = f"{action.name} · {abilities.price_of(character, action)}"
    found |= {FightAction("heal"): "Heal Energy", FightAction("mend"): "Medical attention"}
    return found | {
        FightAction("contest", pool.key): f"Contest: {pool.label}" for pool in dice_pools.contest_pools(character)
    }
