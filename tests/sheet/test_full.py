from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from davegui.assets import RESOURCES
from davegui.rules.basics.effects import Ability, Knack
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.values import Refused
from davegui.rules.building import advancement
from davegui.rules.building.random_characters import random_character
from davegui.storage.formats import load
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings
from tests.builders import DAY, random_purchase
from tests.sheet.printed import PAPERS, assert_sound, generated, noise, plain, printed, read, sheet, text_of

SAMPLES = sorted((RESOURCES / "samples").glob("*.json"))


def slots(page, name):
    return [slot for _, _, slot in page.slots if slot.name == name]


def test_the_front_is_for_a_scene_and_the_back_for_the_rest():
    character = replace(load(RESOURCES / "samples" / "fantasy.json"), portrait=noise(400, 500))
    front, back = read(sheet(character))
    scene = ["Vigor", "Energy", "Wounds", "Conditions", "Attacks", "Knack when…", "Abilities", "Crowns", "XP left"]
    assert [word for word in scene if word not in text_of(front)] == []
    assert "Giant Feller (1 Spark) Bring a huge foe" in text_of(front)
    assert "Bulwark (1 Spark)" in text_of(front)
    rest = [
        "Story",
        character.notes.split()[-1],
        "Boons",
        "Edges",
        "Species",
        "Trademark Items",
        "Gear",
        character.build.boons[0].text,
    ]
    assert [word for word in rest if word not in text_of(back)] == []
    assert (len(front.images), back.images[0]["height"] >= 150) == (1, True)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_fits_two_pages_with_room_to_write(path, paper):
    character = replace(load(path), portrait=noise(400, 500))
    front, back = sheet(character, paper, fillable=True)
    assert len(slots(front, "attack")) >= 1
    assert len(slots(front, "condition")) == 1
    assert len(slots(back, "gear")) >= 2
    assert len(slots(front, "note") + slots(back, "note")) >= 2
    for page in read(sheet(character, paper), paper):
        assert_sound(page)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_two_seasons_still_fit_two_pages(name):
    setting, portrait = InstalledSettings().get(name), noise(400, 500)
    for seed in range(12):
        rng = Random(seed)
        character = replace(
            random_character(setting, "star", rng), portrait=portrait, notes="Owes the troll a rematch. " * 6
        )
        character = advancement.award(character, 2 * 13 * character.rules.session_xp, "", DAY)
        for _ in range(80):
            with suppress(Refused):
                character = advancement.buy(character, random_purchase(character, setting, rng), DAY)
        assert [len(sheet(character, paper)) for paper in PAPERS] == [2, 2], seed


@pytest.mark.parametrize("boons", [1, 20, 26, 40, 90])
def test_it_flows_on_rather_than_shrink(boons):
    effects = (Knack(when="ззз"), Ability("ззз", 1))
    character = plain(
        boons=tuple(Boon(name=f"Ж{n}", text="ззз " * 40, effects=effects) for n in range(boons)),
        gear=(Gear(name="Ж", text="ззз", kind="weapon"),),
        notes="ззз",
    )
    pages = read(sheet(character, "letter"), "letter")
    assert min(letter["size"] for page in pages for letter in page.chars if letter["text"] in "Жз") >= 8.99
    assert (len(pages) > 2) == (boons > 26)
    for page in pages:
        assert_sound(page)


def test_the_fullest_two_pages_still_have_text_of_9_points():
    def pages(boons):
        return sheet(plain(boons=(Boon(name="Ж", text="ззз " * 9),) * boons, portrait=noise(64, 64)))

    most = next(boons for boons in range(40, 200) if len(pages(boons + 1)) > 2)
    assert min(letter["size"] for letter in read(pages(most))[1].chars if letter["text"] == "з") >= 8.99


def test_abilities_are_the_characters_own_and_ones_that_it_can_pay_for():
    boon = Boon(name="Smoke", text="Puff.", effects=(Ability("vanish", spark=2), Ability("cough")))
    star, extra = (printed(sheet(plain(boons=(boon,), rank=rank))) for rank in ("star", "extra"))
    assert "Abilities Smoke (2 Spark) Vanish. Smoke Cough. Notes" in star
    assert "Abilities Smoke Cough. Notes" in extra


def test_money_and_xp_each_have_a_box_beside_their_figure():
    front = read(sheet(generated()))[0]
    boxes = [shape for shape in front.curves if abs(shape["height"] - 18) < 0.1 and 35 < shape["width"] < 60]
    assert len({round(shape["x0"]) for shape in boxes}) == 3
