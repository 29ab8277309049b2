"""The shipped art, its credits, and the art that each character, Setting and entry gets."""

import re
import runpy
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtSvg import QSvgRenderer

from davegui import art
from davegui.art import art_names, art_of
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.building import archetypes
from davegui.rules.building.creation import new_character
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character.build import with_build
from davegui.rules.character.framing import Framing
from davegui.rules.setting.setting import CATEGORIES, find_entry
from davegui.storage.formats import decode, default_setting, encode
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_every_shipped_setting_and_entry_has_art_chosen_for_it(name):
    setting = InstalledSettings().get(name)
    things = [setting, *(entry for category in CATEGORIES for entry in getattr(setting, category))]
    assert [thing.name for thing in things if thing.art not in art_names()] == []


def test_every_default_is_shipped_and_every_icon_can_be_drawn(qapp):
    tables = (art.STAT_ART, art._ART_BY_TYPE, art._ART_BY_GEAR_KIND, art._ART_BY_EMBLEM)
    assert {name for table in tables for name in table.values()} <= art_names()
    assert all(QSvgRenderer(str(path)).isValid() for path in art.ART_FOLDER.iterdir())


def test_every_artist_is_credited_in_the_notices_and_in_about():
    credits = runpy.run_path(str(ROOT / "packaging/fetch_art.py"))["credits_text"]()
    assert (ROOT / "packaging/notices/art.txt").read_text(encoding="utf-8") == credits
    about = (ROOT / "ui/shell/about.ui").read_text(encoding="utf-8")
    assert [artist for artist in re.findall("made by (.*):", credits) if artist not in about] == []


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (Boon("Mine", art="owl"), "owl"),
        (Boon("Mine", stat="smarts"), "brain"),
        (Boon("Mine", stat="smarts", art="../icons/davegui"), "brain"),
        (Boon("Friend of the wolf"), "wolf-head"),
        (Gear("Rusty sword"), "broadsword"),
        (Gear("Old Faithful", base="Sidearm"), "revolver"),
        (Gear("Zapper", kind="weapon", range="ranged"), "bow-arrow"),
    ],
)
def test_what_a_user_writes_gets_a_sensible_default(entry, expected):
    assert art_of(entry) == expected


def test_an_archetype_gives_its_emblem_unless_the_player_chose_one():
    setting = default_setting()
    cook, gun = (find_entry(setting, "concepts", name) for name in ("Camp Cook", "Hired Gun"))
    character = archetypes.take(new_character(setting), setting, cook)
    assert art_of(archetypes.take(character, setting, gun)) == gun.art
    assert art_of(archetypes.take(replace(character, art="owl"), setting, gun)) == "owl"
    assert art_of(replace(character, art="")) == cook.art


def test_an_older_file_gets_the_art_of_its_shipped_entries_and_no_update_banner():
    setting = default_setting()
    character = archetypes.take(new_character(setting), setting, find_entry(setting, "concepts", "Hired Gun"))
    old = re.sub(rb'"art": "[^"]*"', b'"art": ""', encode(character)).replace(b'"version": 3', b'"version": 2')
    opened = decode(old)
    assert opened.build == character.build
    assert pending_updates(opened, setting) == []
    restyled = with_build(opened, boons=tuple(replace(boon, art="owl") for boon in opened.build.boons))
    assert pending_updates(restyled, setting) == []


def test_a_tall_photo_shows_its_top_and_cannot_be_dragged_out_of_its_frame():
    assert Framing().square(200, 400) == (0, 0, 200)
    assert Framing().dragged(200, 400, 0.3, -0.5).square(200, 400) == (0, 100, 200)
    assert Framing(zoom=200).dragged(200, 400, -9, -9).square(200, 400) == (100, 300, 100)
