"""The actions that a fighter can take with one click on the Fight page."""

from typing import Literal, NamedTuple

from davegui.rules.basics.dice import RollKey
from davegui.rules.basics.words import joined
from davegui.rules.character.character import Character
from davegui.rules.directing import tactics
from davegui.rules.play import abilities, pools
from davegui.rules.play.abilities import Action


class Deed(NamedTuple):
    """One action of a fighter: an attack, an ability, healing Energy, medical attention or a contest."""

    kind: Literal["attack", "ability", "heal", "mend", "contest"]
    roll: RollKey = ()
    action: Action | None = None

    @property
    def needs_target(self) -> bool:
        return self.action is None or self.action.ability.is_aimed


def deeds(character: Character) -> dict[Deed, str]:
    """Return the character's actions, each with its label. The attacks come first."""
    found = {
        Deed("attack", pool.key): joined(" · ", pool.label, pools.cost_line(pool))
        for pool in tactics.attacks(character)
    }
    for action in abilities.actions(character):
        if action.is_act:
            found[Deed("ability", action=action)] = f"{action.name} · {abilities.price_of(character, action)}"
    found |= {Deed("heal"): "Heal Energy", Deed("mend"): "Medical attention"}
    return found | {Deed("contest", pool.key): f"Contest: {pool.label}" for pool in pools.contest_pools(character)}
