import json
from pathlib import Path

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants, Knack
from davegui.rules.building import creation
from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import encode, load
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.files import dialogs
from tests.builders import DEFAULT, boon, star
from tests.views.driver import pdf_pages


def test_a_setting_is_written_played_in_and_never_missed(launch, answers, tmp_path, home):
    app = launch()
    app.menu(app.view.ui.create, "New Setting")
    app.press("Ctrl+A")
    app.keys("Clouds")
    page = app.page("Boons")
    app.click(page.ui.add)
    app.keys("Cloud Reader")
    app.choose(page.editor.ui.stat, "Smarts")
    app.menu(page.editor.effects.ui.add, "Knack")
    app.type(page.editor.effects.panels[Knack].ui.when, "reading the sky")
    page = app.page("Species")
    app.click(page.ui.add)
    app.keys("Stormkin")
    app.menu(page.editor.effects.ui.add, "A free Boon")
    app.choose(page.editor.effects.panels[Grants].ui.name, "Perceptive")
    app.press("Ctrl+S", "Ctrl+W")
    [file] = (home / "settings").iterdir()
    assert [entry["name"] for entry in json.loads(file.read_bytes())["boons"]] == ["Cloud Reader"]

    app.click(app.setting_card("Clouds").new_character)
    app.card(app.page("Species").ui.species, "Stormkin")
    app.pip(app.page("Stats").cards["smarts"].ui.pips, 2)
    app.row(app.page("Boons").ui.list, "Cloud Reader", tick=True)
    answers.next = [tmp_path / "kin.json"]
    app.press("Ctrl+S")

    file.unlink()
    app = launch(tmp_path / "kin.json")
    assert app.page("Concept").ui.setting.currentText() == "Clouds (not installed)"
    app.dice.next = [4, 4]
    app.page("Play")
    app.press("Ctrl+6")
    assert app.result == "2 Successes: passed"
    answers.next = [tmp_path / "kin.pdf"]
    app.press("Ctrl+E")
    text = pdf_pages(tmp_path / "kin.pdf")[0]
    assert all(words in text for words in ("Stormkin", "Perceptive", "Cloud Reader", "reading the sky"))


def test_a_character_takes_a_changed_setting_only_on_request(app):
    setting = app.open(replace(new_setting(DEFAULT), name="Ours"))
    app.press("Ctrl+S")
    character = app.open(star(setting="Ours", rules=DEFAULT.rules, boons=(boon("Scrapper"),)))
    assert not app.builder.ui.banner_slot.isVisible()
    app.next_tab()
    page = app.page("Rules")
    app.type(page.ui.search, "spark in a full")
    app.press("Return")
    app.keys("7")
    app.press("Return")
    page = app.page("Boons")
    app.row(page.ui.list, "Scrapper")
    app.type(page.editor.ui.text, "Hits things.")
    app.press("Ctrl+S")
    app.next_tab()
    assert setting.value.boons[1].source == "own"

    banner = app.builder.banner.banner.ui
    assert "Spark in a full pool is now 7" in banner.details.toPlainText()
    assert character.value.rules.spark_pool == 5
    app.click(banner.take)
    assert (character.value.rules.spark_pool, character.value.build.boons[0].text) == (7, "Hits things.")
    assert not app.builder.ui.banner_slot.isVisible()


def test_rules_are_marked_changed_and_reset(app):
    app.open(new_setting(DEFAULT))
    page = app.page("Rules")
    assert [app.cell(page.ui.grid, rule, 2).text for rule in ("Boons of a Star", "Edge picks of a Star")] == [
        "Book",
        "davegui",
    ]
    app.row(page.ui.grid, "The Survival rule", column=3, tick=True)
    app.click(page.ui.changed)
    assert app.texts(page.ui.grid) == ["The Survival rule"]
    app.click(page.ui.reset)
    assert app.value.rules == DEFAULT.rules


def test_entries_are_copied_struck_reset_and_deleted(app):
    start = app.open(new_setting(DEFAULT)).value
    page = app.page("Edges")
    app.row(page.ui.list, "Famous")
    app.click(page.ui.strike)
    app.type(page.editor.ui.drawback, "None at all")
    app.click(page.ui.copy)
    assert (app.value.struck.edges, app.value.edges[-1].name) == (("Famous",), "Famous 2")
    app.click(page.ui.delete)
    app.row(page.ui.list, "Famous", tick=True)
    app.click(page.ui.reset)
    assert app.value == start


def test_a_broken_setting_is_reported_and_the_others_load(launch, home):
    (home / "settings").mkdir(parents=True)
    (home / "settings" / "bad.json").write_text(
        '{"format": "dave-setting", "boons": [{"name": "Oops", "stat": "luck"}]}'
    )
    (home / "settings" / "good.json").write_bytes(encode(replace(new_setting(DEFAULT), name="Good")))
    app = launch()
    assert all(word in app.view.ui.broken.text() for word in ("bad.json", "Oops", "luck"))
    assert app.setting_card("Good").new_character.isVisible()


def test_a_removed_setting_is_set_aside_and_its_folder_is_never_suggested(app, answers, home):
    app.open(replace(new_setting(DEFAULT), name="Trial"))
    app.press("Ctrl+S", "Ctrl+W")
    assert not Path(dialogs._usual_folder(app.context.preferences.recent)).is_relative_to(home)
    answers.next = ["Remove"]
    app.menu(app.setting_card("Trial").more, "Remove")
    assert (len(app.view.setting_cards), load(home / "removed" / "Trial.json").name) == (5, "Trial")


def test_a_sixth_setting_fits_beside_the_shipped_ones_on_a_laptop(app):
    app.window.resize(1320, 720)
    app.open(replace(new_setting(DEFAULT), name="Trial"))
    app.press("Ctrl+S", "Ctrl+W")
    assert [card.y() for card in app.view.setting_cards] == [0] * 6


def test_a_file_chooser_starts_at_home_if_there_is_no_documents_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs.QStandardPaths, "writableLocation", lambda _: str(tmp_path / "Documents"))
    assert Path(dialogs._usual_folder([])) == Path.home()
    (tmp_path / "Documents").mkdir()
    assert Path(dialogs._usual_folder([])) == tmp_path / "Documents"


def test_a_name_typed_through_anothers_leaves_its_references_alone(app):
    app.open(new_setting(DEFAULT))
    page = app.page("Edges")
    app.click(page.ui.add)
    app.keys("Scrapper of Note")
    app.press("Tab")
    assert (app.value.edges[-1].name, app.value.boons) == ("Scrapper of Note", DEFAULT.boons)


def test_a_renamed_setting_never_displaces_another(app, answers):
    for name in ("Beta", "Alpha"):
        app.open(replace(new_setting(DEFAULT), name=name, text=name))
        app.press("Ctrl+S")
    for name, complaint in (("beta", "another Setting is called"), ("", "needs a name")):
        app.type(app.page("About").ui.name, name)
        app.press("Ctrl+S")
        assert complaint in app.message()
    app.type(app.page("About").ui.name, "Default")
    app.press("Ctrl+S")
    assert "different Setting called Default" in answers.asked[-1]
    assert ([InstalledSettings().get(name).text for name in ("Alpha", "Beta")], InstalledSettings().get("Default")) == (
        ["Alpha", "Beta"],
        DEFAULT,
    )


def test_a_renamed_setting_and_a_renamed_boon_reach_the_player(app, answers, home):
    app.menu(app.view.ui.create, "New Setting")
    page = app.page("Boons")
    app.click(page.ui.add)
    app.keys("Cloud Reader")
    app.press("Ctrl+S", "Ctrl+N")
    app.pip(app.page("Stats").cards["vigor"].ui.pips, 2)
    app.row(app.page("Boons").ui.list, "Cloud Reader", tick=True)
    app.next_tab()
    app.enter(page.editor.ui.name, "Sky Sight")
    app.type(app.page("About").ui.name, "Clouds")
    app.press("Ctrl+S")
    app.next_tab()

    picker = app.page("Boons").ui.list
    assert (app.cell(picker, "Cloud Reader").check, "Sky Sight" in app.texts(picker)) == (True, False)
    banner = app.builder.banner.banner.ui
    app.click(banner.more)
    assert (banner.details.isVisible(), "now “Clouds”" in banner.details.toPlainText()) == (True, True)
    app.click(banner.take)
    assert (app.value.setting, app.cell(picker, "Sky Sight").check) == ("Clouds", True)
    assert (len(list((home / "settings").iterdir())), answers.asked) == (1, [])


def test_a_setting_that_arrives_under_a_new_name_replaces_its_earlier_copy(app, answers, tmp_path):
    first = replace(new_setting(DEFAULT), name="Sent", id="sent")
    app.context.install(first)
    app.context.install(replace(first, name="Taken", id="another"))
    (tmp_path / "renamed.json").write_bytes(encode(replace(first, name="Taken")))
    answers.next = ["Replace"]
    app.drop(tmp_path / "renamed.json")
    app.click(app.view.cover.ui.take)
    assert "now “Taken”" in app.view.cover.ui.details.toPlainText()
    assert ["different Setting called Taken" in question for question in answers.asked] == [True]
    assert (InstalledSettings().names()[5:], InstalledSettings().setting_of(creation.new_character(first)).name) == (
        ["Taken"],
        "Taken",
    )


def test_a_list_is_searched_and_its_problems_are_listed(app, qtbot):
    app.open(new_setting(DEFAULT))
    ui = app.page("Edges").ui
    app.type(ui.search, "famous")
    assert app.texts(ui.list)[0] == "Famous"
    app.click(ui.strike)
    app.click(ui.add)
    assert ui.count.text() == f"{len(DEFAULT.edges) + 1} listed, 1 struck"
    qtbot.waitUntil(lambda: app.texts(app.view.ui.problems) == ["Edge New Edge has no drawback."])
