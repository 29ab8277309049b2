"""Form fields that a character's pages and a Table's pages share: the trackers, and the optional rules' switches."""

from davegui.models.items.fields import Field, stored
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import combat, trackers

TRACKERS: dict[str, Field[Character, int]] = {
    "energy": Field(figures.energy, trackers.set_energy),
    "wounds": Field(lambda c: c.play.wounds, trackers.set_wounds),
    "spark": Field(figures.spark, trackers.set_spark),
    "rations": Field(equipment.rations, equipment.set_rations),
    "exhaustion": stored("play.exhaustion"),
    "contamination": stored("play.contamination"),
}
GUARDING: dict[str, Field[Character, bool]] = {"guarding": Field(lambda c: c.play.guarding, combat.guard)}
