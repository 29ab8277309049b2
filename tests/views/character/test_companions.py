from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.building import companions, creation, review
from davegui.rules.building.random_characters import finish_at_random
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from davegui.rules.play import conditions, dice_pools
from davegui.rules.setting.hidden_entries import players_copy
from davegui.rules.setting.setting import find_entry
from davegui.storage.formats import decode, encode
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import DEFAULT, boon, condition_of, edge, passed, shipped, star, sword
from tests.views.driver import pdf_pages
from tests.views.play.playing import names, take_hit, use, use_item

REX = star(4, 2, 1, 1, id="rex", name="Rex", rank="co-star", gear=(sword(name="Bite"),))


def their_page(app, name):
    visited = app.view.visited
    app.row(visited.ui.nav, name)
    return visited.ui.pages.page


def test_the_promised_co_star_is_built_on_the_same_pages_and_saved_with_its_owner(app):
    app.open(star(finished=True, edges=(replace(edge("Faithful Companion"), choice="A loyal dog"),)))
    ui = app.page("Companions").ui
    assert ui.promised.text().startswith("“A loyal dog” has not been added yet")
    app.click(ui.add_co_star)
    assert app.view.visited is None, "adding a companion does not open its editor"
    app.click(ui.open)
    app.keys("Rex")
    app.click(app.view.visited.ui.finish)
    assert app.context.character.name == "Rex"
    app.click(app.view.visited.ui.leave)
    [rex] = app.value.companions
    assert (rex.rank, rex.concept, len(rex.build.boons), review.review(rex)) == ("co-star", "A loyal dog", 4, [])
    assert (app.context.character.name, app.texts(ui.companions), ui.promised.isVisible()) == (
        "Mara",
        ["Rex"],
        False,
    )
    assert decode(encode(app.value)).companions == (rex,)


def test_an_animal_is_chosen_from_the_settings_list_and_keeps_a_promise(app):
    app.open(star(finished=True, edges=(replace(edge("Faithful Companion"), choice="A loyal dog"),)))
    ui = app.page("Companions").ui
    app.card(ui.animals, "Dog")
    [dog] = app.value.companions
    assert (dog.name, dog.rank, dog.build.languages, figures.money(dog)) == ("Dog", "co-star", (), 0)
    assert (dice_pools.attacks(dog)[0].label, ui.promised.isVisible()) == ("Bite", False)


def test_a_horse_is_fast_and_sturdy_and_a_second_one_has_another_name():
    owner, horse = star(), find_entry(DEFAULT, "creatures", "Horse")
    first, second = companions.add_animal(
        companions.add_animal(owner, DEFAULT, "a", horse), DEFAULT, "b", horse
    ).companions
    assert (figures.speed(first), figures.wound_limit(first), second.name) == (60, 3, "Horse 2")


def test_a_companion_is_rolled_hit_and_healed_from_play_and_is_in_its_owners_journal(app):
    doctor = replace(boon("Doctor"), effects=(replace(boon("Doctor").effects[-1], mends=1, spark=0),))
    app.open(star(boons=(doctor,), companions=(REX,)))
    page = app.page("Play")
    app.dice.next = [6, 5, 1, 1]
    use_item(app, page, "Rex", "Roll Bite")
    assert (app.result, app.offers(app.tray.offers)) == ("3 Successes: 15 damage", ["Copy"])
    use_item(app, page, "Rex", "Open the pages")
    theirs = their_page(app, "Play")
    take_hit(app, theirs, 15)
    app.click(app.view.visited.ui.leave)
    assert (names(page.pack.ui.things), app.value.play) == (["Rex, 2 Wounds"], PlayState())
    use(app, page, "Doctor", on="Rex")
    assert [(line.who, line.text) for line in app.value.journal.chapters[0].lines] == [
        ("Rex", "3 Successes: 15 damage"),
        ("Rex", "Wounds 0 to 2"),
        ("Rex", "Wounds 2 to 1"),
    ]


def test_undoing_a_companion_leaves_its_pages_and_parting_can_be_undone(app):
    app.open(star(companions=(REX,)))
    ui = app.page("Companions").ui
    app.card(ui.animals, "Horse")
    app.click(ui.open)
    app.press("Ctrl+Z")
    assert (app.view.visited, app.context.character.name) == (None, "Mara")
    app.click(ui.remove)
    assert (app.value.companions, app.toast) == ((), "Done. You can undo “Remove Rex”.")


def test_its_scene_ends_and_its_time_passes_with_its_owners():
    character = star(companions=(conditions.add_condition(REX, condition_of("Stunned")),))
    assert conditions.take_breather(character).companions == (REX,)
    assert passed(character, 5).companions[0].play == PlayState(hours=5)


def test_it_is_printed_as_a_card_and_on_its_owners_sheet(app, answers, tmp_path):
    app.open(star(boons=(boon("Doctor"),), companions=(REX,)))
    answers.next = [tmp_path / "sheet.pdf", tmp_path / "card.pdf"]
    app.press("Ctrl+E")
    app.click(app.page("Companions").ui.cards)
    app.click(app.window.panels.preview.ui.export)
    [card] = pdf_pages(tmp_path / "card.pdf")
    for text in (card, " ".join(pdf_pages(tmp_path / "sheet.pdf"))):
        assert all(words in text for words in ("Rex", "Vigor 4", "Bite"))
    assert "Doctor" not in card


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_a_settings_animals_are_complete_and_up_to_date_even_in_a_players_copy(name):
    setting = players_copy(shipped(name), DEFAULT)
    animals = companions.animals(setting)
    assert animals == companions.animals(shipped(name))
    assert {animal.rank for animal in animals} == {"co-star", "extra"}
    for animal in animals:
        owner = companions.add_animal(creation.new_character(setting), setting, "new", animal)
        [added] = owner.companions
        assert (review.review(added, setting), pending_updates(owner, setting)) == ([], [])
        assert finish_at_random(added, setting, Random(1)) == added
