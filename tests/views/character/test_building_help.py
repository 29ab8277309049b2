"""Tests the help in building a character: archetypes, suggestions, wishes, the to-do list and explained words."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QMenu

from davegui.rules.basics.values import refuse
from davegui.rules.building import archetypes, creation
from davegui.rules.building.creation import new_character
from davegui.rules.building.review import review
from davegui.rules.character.journal import Journal, RememberedName
from davegui.rules.character.traits import traits
from davegui.storage.formats import load
from tests.builders import DEFAULT, boon, edge, shipped, star, sword, unwritten
from tests.views.driver import pdf_pages


def test_an_archetype_is_saved_and_printed_in_six_clicks_and_a_name(app, answers, tmp_path):
    app.click(app.setting_card("Fantasy").new_character)
    page = app.view.ui.pages.page
    assert next(iter(app.cards(page.ui.cards))) not in {concept.name for concept in DEFAULT.concepts}
    app.card(page.ui.cards, "Knight Errant")
    app.keys("Sir Quill")
    assert app.face(page.ui.cards, "Knight Errant").chosen
    ready = app.page("Ready").ui
    assert (ready.name.text(), ready.verdict.text()[:14]) == ("Sir Quill", "Ready to play.")
    answers.next = [tmp_path / "quill.pdf"]
    app.click(ready.export)
    assert (review(app.value), bool(app.value.build.gear)) == ([], True)
    assert "Knight Errant" in pdf_pages(tmp_path / "quill.pdf")[0]
    app.click(ready.save)  # and cancel
    assert not app.value.finished
    answers.next = [tmp_path / "quill.json"]
    app.click(ready.save)
    assert load(tmp_path / "quill.json").finished
    assert ready.save.text() == "Saved"


def test_another_archetype_replaces_the_first_and_undo_brings_work_back(app):
    app.open(new_character(DEFAULT))
    ui = app.page("Archetype").ui
    app.click(ui.random_name)
    name = app.value.name
    app.card(ui.cards, "Cat Burglar")
    app.card(ui.cards, "Loyal Bodyguard")
    assert (app.value.name, app.value.concept) == (name, "Loyal Bodyguard")
    app.click(app.page("Boons").ui.drop)
    mine = app.value
    app.card(app.page("Archetype").ui.cards, "Cat Burglar")
    assert "undo" in app.toast.lower()
    app.press("Ctrl+Z")
    assert app.value == mine


def test_a_refused_archetype_does_not_silence_the_message_about_lost_work(app, monkeypatch):
    app.open(star(boons=(boon("Bruiser"),)))
    cards = app.page("Archetype").ui.cards
    with monkeypatch.context() as patch:
        patch.setattr(archetypes, "take", lambda *_: refuse("Not that one."))
        app.card(cards, "Cat Burglar")
    assert app.toast == "Not that one."
    app.card(cards, "Loyal Bodyguard")
    assert app.toast == "Done. You can undo “Start as Loyal Bodyguard”."


def test_starting_from_nothing_and_comparing_species(app):
    app.open(new_character(shipped("fantasy")))
    app.click(app.page("Archetype").ui.scratch)
    assert app.view.page_name() == "concept"
    species = app.page("Species").ui.species
    assert "You need Agility 3" in app.face(species, "Elf").lines[1]
    app.card(species, "Elf")
    assert (app.value.build.species.name, app.face(species, "Elf").chosen) == ("Elf", True)


def test_the_chosen_species_is_in_sight(app):
    app.open(star(setting="Fantasy", species=shipped("fantasy").species[-1]))
    species = app.page("Species").ui.species
    rect = species.visualRect(app.cards(species)[app.value.build.species.name])
    assert species.viewport().rect().contains(rect.center())


def test_a_directors_own_archetype_and_tags_reach_the_player(app):
    app.menu(app.view.ui.create, "New Setting")
    app.rename("Sky Ports")
    for category, field, text in (("Boons", "tags", "zeppelin, blimp"), ("Archetypes", "plays", "Fly low.")):
        page = app.page(category)
        app.click(page.ui.add)
        app.type(getattr(page.editor.ui, field), text)
    app.press("Ctrl+S", "Ctrl+N")
    cards = app.page("Archetype").ui.cards
    assert app.face(cards, next(iter(app.cards(cards)))).lines[1] == "Fly low."
    ui = app.page("Boons").ui
    app.type(ui.search, "blimp")
    assert app.texts(ui.list) == ["New Boon"]


def test_the_wizard_goes_and_creation_takes_an_unlock(app, make_character):
    app.open(replace(make_character(), finished=False))
    ui = app.view.ui
    assert (ui.next.isVisible(), ui.unlock.isVisible()) == (True, False)
    app.click(app.page("Ready").ui.play)
    app.settle()
    assert app.view.page_name() == "play"
    assert not any(widget.isVisible() for widget in (ui.next, ui.back, ui.finish, ui.todo))
    assert not {"Archetype", "Ready"} & set(app.texts(ui.nav))
    before = app.value
    stat = max(("vigor", "agility", "smarts", "presence"), key=before.build.stats.__getitem__)
    pips = app.page("Stats").cards[stat].ui.pips
    app.pip(pips, 1)
    assert (app.value, pips.value()) == (before, before.build.stats[stat])
    assert "Unlock creation" in app.toast
    app.row(app.page("Boons").ui.list, 0, tick=True)
    assert app.value == before
    app.page("Stats")
    app.click(ui.unlock)
    assert ui.unlock.text() == "Lock creation"
    app.pip(pips, 1)
    assert app.value.build.stats[stat] == 1


def test_a_veteran_is_led_to_buy_with_xp(app, sample):
    app.open(sample("fantasy"))
    had = len(app.value.build.purchases)
    picker = app.page("Boons").ui
    app.type(picker.search, "doctor")
    app.click(picker.buy)
    advance = app.view.ui.pages.page.ui
    assert advance.wares.current.name == "Doctor"
    app.click(app.page("Boons").ui.write)
    app.click(advance.buy)
    assert [purchase.boon.source for purchase in app.value.build.purchases[had:]] == ["own"]
    app.keys("Horse Whisperer")
    app.press("Tab")
    assert (app.view.page_name(), app.value.build.purchases[-1].boon.name) == ("boons", "Horse Whisperer")
    assert app.page("Advance").ui.ledger.current.event == app.value.build.purchases[-1]


def test_the_picker_leads_with_what_suits_and_says_what_it_changes(app):
    app.open(star(concept="Retired Prizefighter", gear=(sword(),)))
    ui = app.page("Boons").ui
    suited = next(concept for concept in DEFAULT.concepts if concept.name == "Retired Prizefighter").boons
    assert set(app.texts(ui.list)[: len(suited)]) == set(suited)
    assert app.cell(app.view.ui.nav, "Boons").badge == "7"
    app.row(ui.list, "Scrapper")
    text = ui.text.toPlainText()
    assert "70% to 88%" in text
    assert not any(str(effect) in text for effect in boon("Scrapper").effects)


def test_a_full_picker_still_describes_each_boon(app, make_character):
    app.open(make_character())
    ui = app.page("Boons").ui
    last = ui.list.rows.rowCount() - 1
    app.row(ui.list, last)
    assert ui.list.current.text[:20] in app.texts(ui.list, "sub")[last]


def test_the_shop_has_categories_and_gear_is_reordered(app):
    app.open(star(gear=(sword(), sword(name="Spare"))))
    ui = app.page("Gear").ui
    app.choose(ui.category, "Ranged")
    assert {item.range for item in ui.shop.rows.rows} == {"ranged"}
    assert "You roll 3 dice" in app.texts(ui.shop, "sub")[0]
    app.row(ui.owned, "Sword")
    app.click(ui.down)
    assert ([item.name for item in app.value.build.gear], ui.down.isEnabled()) == (["Spare", "Sword"], False)
    app.click(ui.up)
    assert [item.name for item in app.value.build.gear] == ["Sword", "Spare"]


def test_a_wish_counts_down_and_is_bought_in_one_click(app):
    app.open(star(finished=True))
    ui = app.page("Advance").ui
    for ware in ("Vigor 4", "Energy +5", "Agility 4"):
        app.row(ui.wares, ware)
        app.click(ui.wish)
    app.row(ui.goals, 2)
    app.click(ui.unwish)
    app.row(ui.goals, 1)
    app.click(ui.sooner)
    assert app.texts(ui.goals) == ["Energy +5", "Vigor 4"]
    assert [sub.lower() for sub in app.texts(ui.goals, "sub")] == ["in 2 game sessions", "in 10 game sessions"]
    app.click(ui.session)
    assert app.offers(ui.ready_goals) == []
    app.type(ui.bonus, 3)
    app.click(ui.award)
    app.offer(ui.ready_goals, "Get Energy")
    assert (app.texts(ui.goals), traits(app.value).xp_left) == (["Vigor 4"], 1)


def test_a_forge_preview_is_kept_as_a_wish(app):
    app.open(star(gear=(sword(name="Chatter", base="Sword"),)))
    forge = app.page("Forge").ui
    assert forge.intro.text().startswith("A Trademark Item is")
    app.click(forge.preview)
    app.card(forge.qualities, "Glow")
    app.click(forge.place)
    app.click(forge.wish)
    assert app.value.build.gear[0].qualities == ()
    ui = app.page("Advance").ui
    assert app.texts(ui.goals) == ["Glow on Chatter"]
    app.type(ui.bonus, 20)
    app.click(ui.award)
    app.offer(ui.ready_goals, "Get Glow")
    assert [quality.name for quality in app.value.build.gear[0].qualities] == ["Glow"]


def test_a_quality_is_wished_for_without_a_preview(app):
    app.open(star(gear=(sword(base="Sword"),)))
    forge = app.page("Forge").ui
    for name in ("Sentience", "Bulwark"):
        app.card(forge.qualities, name)
        app.click(forge.wish)
    assert app.toast == "Bulwark needs a shield or armor"
    assert app.texts(app.page("Advance").ui.goals) == ["Sentience on Sword"]


def test_a_line_of_the_to_do_list_leads_to_its_field(app):
    app.open(star(concept="Knight", species=DEFAULT.species[0], edges=(edge("Famous"),)))
    app.row(app.view.ui.todo, next(text for text in app.texts(app.view.ui.todo) if "language" in text))
    app.keys("Latin")
    app.menu(app.view.ui.more, next(text for text in app.todos() if "Famous" in text))
    app.keys("Jousting")
    assert (app.value.build.languages, app.value.build.edges[0].choice) == (("Latin",), "Jousting")


def explanation(owner):
    return next(menu for menu in owner.findChildren(QMenu) if menu.isVisible()).accessibleName()


@pytest.mark.parametrize(
    ("page", "button", "words"),
    [
        ("Concept", "about_rank", "is a Star"),
        ("Stats", "about_energy", "comes off"),
        ("Stats", "about_spark", "5 points"),
        ("Stats", "about_wound", "3 Wounds"),
        ("Forge", "about_trademark", "Every 20 XP"),
        ("Dice", "about_knack", "each 4"),
        ("Rules", "about_house", "davegui chose"),
    ],
)
def test_a_word_explains_itself_and_leads_to_its_rule(app, page, button, words):
    if page == "Dice":
        ui = app.window.panels.show_dice_panel().next_roll.ui
    else:
        app.open(shipped("space") if page == "Rules" else star())
        ui = app.page(page).ui
    button = getattr(ui, button)
    app.click(button)
    assert words in explanation(button)
    app.pick(button, "Read the rule")
    assert len(app.window.menus.reference.ui.text.toPlainText()) > 60


def test_a_word_in_a_description_is_a_link(app):
    app.open(star())
    ui = app.page("Boons").ui
    app.row(ui.list, "Scrapper")
    pane = ui.text.viewport()
    spots = (QPoint(x, y) for y in range(0, pane.height(), 5) for x in range(0, pane.width(), 10))
    app.click(pane, next(spot for spot in spots if ui.text.anchorAt(spot) == "knack") + QPoint(2, 2))
    assert "each 4" in explanation(ui.text)


def test_a_typed_answer_never_goes_in_silence(app):
    species = replace(DEFAULT.species[0], choice="Hill folk")
    doc = app.open(star(setting="Fantasy", species=species, edges=(replace(edge("Famous"), choice="Jousting"),)))
    before = doc.value
    app.row(app.page("Edges").ui.list, 0, tick=True)
    assert (app.value.build.edges, "Undo" in app.toast, "Jousting" in app.toast) == ((), True, True)
    app.card(app.page("Species").ui.species, "Elf")
    assert app.toast == "Done. You can undo “Change the Species to Elf”."
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.value == before


def test_the_ready_page_writes_a_copy_for_the_director(app, answers, tmp_path):
    app.open(star(journal=Journal(names=(RememberedName("Zanzibar"),))))
    answers.next = [tmp_path / "copy.json"]
    app.click(app.page("Ready").ui.send)
    copy = load(tmp_path / "copy.json")
    assert (unwritten(copy), copy.journal) == (unwritten(app.value), Journal())


def test_a_director_writes_an_archetype_in_full(app):
    app.menu(app.view.ui.create, "New Setting")
    page = app.page("Archetypes")
    app.click(page.ui.add)
    ui = page.editor.ui
    app.enter(ui.stats, "agility, smarts")
    app.enter(ui.ratings, "5, 9")
    assert "“9” is not a rating" in page.editor.findChild(QLabel, "ratings_problem").text()
    app.enter(ui.ratings, "5, 3")
    typed = {"species": "Human", "boons": "Ace", "edges": "Mysterious Blood", "choices": "Boats"}
    for field, text in (typed | {"secrets": "Eyes Behind", "languages": "Islander"}).items():
        app.type(getattr(ui, field), text)
    build = archetypes.built(creation.new_character(app.value), app.value, app.value.concepts[-1]).build
    assert (build.stats.agility, build.stats.smarts, build.boons[0].title) == (5, 3, "Ace (Boats)")
    assert (build.secrets[0].name, build.languages[0]) == ("Eyes Behind", "Islander")
