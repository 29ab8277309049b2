"""A Setting whose Director-only content all contains the word MARK, so that a test can search an export for leaks."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Boon, Concept, Gear, Secret, Strangecraft
from davegui.rules.basics.values import put_at
from davegui.rules.character.build import Build
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.editing import add_entry, new_setting
from davegui.rules.setting.setting import CATEGORIES, strike
from tests.builders import DEFAULT

MARK = "Xyzzy"


def with_secrets():
    """Return a Setting with Director-only entries of every kind, and public entries that refer to some of them."""
    setting = replace(new_setting(DEFAULT), id="veiled", name="Veiled", house_rules="Nobody dies off screen.")
    for category, kind in CATEGORIES.items():
        setting = add_entry(
            setting, category, kind(f"{MARK} {category}", f"{MARK} text", id=category, directors_only=True)
        )
    setting = strike(setting, "edges", f"{MARK} edges", True)
    setting = put_at(setting, ("boons", 0), replace(setting.boons[0], text=f"{MARK} rewritten", directors_only=True))
    setting = add_entry(setting, "boons", Boon("Open Secret", "For all.", stat="smarts", id="open"))
    setting = add_entry(setting, "crafts", Strangecraft(f"{MARK} lore", id="lore", directors_only=True))
    setting = add_entry(setting, "secrets", Secret(f"{MARK} of a hidden craft", craft=f"{MARK} lore", id="under"))
    setting = add_entry(setting, "concepts", Concept("Rider", gear=("Knife", f"{MARK} gear"), id="rider"))
    gear = (Gear("Saddle", "Worn.", id="saddle"), Gear(f"{MARK} gear", "A copy.", id="gear"))
    return add_entry(
        setting, "creatures", Creature("Pony", "Kicks.", directors_only=False, id="pony", build=Build(gear=gear))
    )
