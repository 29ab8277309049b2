"""Tests that no work is lost when a file is changed, moved, damaged or deleted outside the app."""

import shutil

import pytest
from msgspec.structs import replace

from davegui.rules.setting.editing import new_setting
from davegui.storage.folders import ensure_folder
from davegui.storage.formats import encode, load
from davegui.storage.saved_versions import saved_versions
from tests.builders import DEFAULT, star, unwritten


def notice(app):
    slot = app.window.disk_notice
    return slot.notice.ui.headline.text() if app.window.ui.notice_slot.isVisible() else ""


def versions_listed(app):
    menu = app.window.ui.versions_menu
    menu.aboutToShow.emit()
    return {action.text().partition(" · ")[2]: action for action in menu.actions()}


def write_elsewhere(file, value):
    """Write a new file and move it over the old one, as text editors do."""
    file.with_suffix(".new").write_bytes(encode(value))
    file.with_suffix(".new").replace(file)


def test_a_tab_without_edits_reloads_each_time_and_undo_goes_back(launch, qtbot, file):
    app = launch(file)
    for name in ("Second", "Third"):
        write_elsewhere(file, replace(app.value, name=name))
        qtbot.waitUntil(lambda name=name: app.value.name == name)
    assert (app.window.doc.unsaved, notice(app)) == (False, "")
    app.press("Ctrl+Z")
    assert (app.value.name, app.window.doc.unsaved) == ("Second", True)


def test_opening_a_changed_file_again_shows_what_it_holds_now(launch, file):
    app = launch(file)
    file.write_bytes(encode(replace(app.value, name="Newer")))
    app.window.open_files([file])
    assert (app.value.name, app.window.ui.tabs.count()) == ("Newer", 1)


def test_a_reloaded_setting_is_installed_too(launch, qtbot, tmp_path, answers):
    path, first = tmp_path / "sky.json", replace(new_setting(DEFAULT), id="sky")
    path.write_bytes(encode(first))
    app = launch(path)
    write_elsewhere(path, replace(first, text="Newer"))
    qtbot.waitUntil(lambda: app.context.installed_settings.get(first.name).text == "Newer")
    assert answers.asked == []


def test_a_tab_with_edits_is_offered_reload(launch, qtbot, file):
    app = launch(file)
    theirs = replace(app.value, name="Theirs")
    app.rename("Mine")
    write_elsewhere(file, theirs)
    qtbot.waitUntil(lambda: "changed by another program" in notice(app))
    assert app.value.name == "Mine"
    app.press("Ctrl+N")
    assert notice(app) == ""
    app.press("Ctrl+W")
    app.click(app.window.disk_notice.notice.ui.reload)
    assert (app.value, app.window.doc.unsaved, notice(app)) == (theirs, False, "")
    app.press("Ctrl+Z")
    assert app.value.name == "Mine"


@pytest.mark.parametrize("junk", [b"", b'{"format": "dave-', b'{"format": "dave-character", "version": 99}'])
def test_a_tab_whose_file_is_unreadable_does_not_close_without_asking(launch, answers, file, junk):
    app = launch(file)
    whole = app.value
    file.write_bytes(junk)
    app.press("Ctrl+W")
    assert ("can no longer be read" in answers.asked[-1], app.value, app.window.close()) == (True, whole, False)
    answers.next = [file.with_name("rescued.json")]
    app.click(app.window.disk_notice.notice.ui.save_as)
    assert (load(file.with_name("rescued.json")), file.read_bytes(), notice(app)) == (whole, junk, "")


def test_a_file_renamed_while_it_is_open_is_followed(launch, answers, file):
    app = launch(file)
    moved = file.rename(file.with_name("renamed.json"))
    app.rename("Edited")
    app.press("Ctrl+S")
    assert (load(moved).name, file.exists(), answers.asked) == ("Edited", False, [])


def test_a_file_moved_away_is_not_made_again_and_its_tab_follows_when_it_is_opened(launch, answers, file):
    app = launch(file)
    app.rename("Saved")
    app.press("Ctrl+S")
    app.rename("Edited")
    file.with_name("a copy.json").write_bytes(file.read_bytes())
    moved = file.rename(ensure_folder(file.parent / "elsewhere") / "moved.json")
    app.press("Ctrl+S")
    assert ("is gone" in answers.asked[-1], "is gone" in notice(app), file.exists()) == (True, True, False)
    app.window.open_files([moved])
    assert (app.window.ui.tabs.count(), app.value.name, notice(app)) == (1, "Edited", "")
    app.press("Ctrl+S")
    assert (load(moved).name, file.exists()) == ("Edited", False)
    assert [label.partition(" · ")[0] for label in versions_listed(app)][:2] == ["Edited", "Saved"]


def test_a_deleted_file_is_made_again_on_request(launch, answers, file):
    app = launch(file)
    file.unlink()
    answers.next = ["Save it there again"]
    app.press("Ctrl+S")
    assert (load(file), notice(app)) == (app.value, "")


def test_overwrite_does_not_happen_if_the_other_version_cannot_be_kept(launch, answers, file, home):
    app = launch(file)
    theirs = replace(app.value, name="Theirs")
    app.rename("Mine")
    file.write_bytes(encode(theirs))
    shutil.rmtree(ensure_folder(home / "versions"))
    (home / "versions").touch()
    answers.next = ["Overwrite"]
    app.press("Ctrl+S")
    assert ("could not be kept" in app.message(), load(file), app.window.doc.unsaved) == (True, theirs, True)


def saved_twice_and_closed(app):
    for name in ("First", "Last good"):
        app.rename(name)
        app.press("Ctrl+S")
    app.press("Ctrl+W")


def test_a_damaged_file_offers_its_last_good_version(launch, answers, file):
    app = launch(file)
    saved_twice_and_closed(app)
    damaged = file.read_bytes()[:90]
    file.write_bytes(damaged)
    app.window.open_files([file])
    assert ("stops short" in answers.asked[-1], "Last good" in answers.asked[-1], app.window.doc) == (True, True, None)
    answers.next = ["Open that version"]
    app.window.open_files([file])
    assert (app.value.name, app.window.doc.unsaved, file.read_bytes()) == ("Last good", True, damaged)
    assert len(versions_listed(app)) == 3
    answers.next = ["Overwrite"]
    app.press("Ctrl+S")
    assert (load(file).name, saved_versions(file)[1].file.read_bytes()) == ("Last good", damaged)


def test_a_file_from_a_later_release_is_not_taken_for_a_damaged_one(launch, answers, file):
    app = launch(file)
    saved_twice_and_closed(app)
    file.write_text('{"format": "dave-character", "version": 99}')
    app.window.open_files([file])
    assert ("update the app" in app.message(), answers.asked) == (True, [])


def test_versions_are_listed_by_what_tells_them_apart(app, answers, tmp_path):
    app.open(star(id="mara"))
    answers.next = [tmp_path / "mara.json"]
    app.press("Ctrl+S")
    app.row(app.page("Boons").ui.list, "Scrapper", tick=True)
    app.press("Ctrl+S")
    app.window.ui.award_session.trigger()
    app.type(app.page("Concept").ui.name, "R&D")
    app.press("Ctrl+S")
    listed = versions_listed(app)
    assert list(listed) == [
        "R&&D · 3 XP · Name is now “R&&D”; +3 XP for session 1",
        "Mara · 0 XP · Gained the Boon Scrapper",
        "Mara · 0 XP",
    ]
    listed["Mara · 0 XP"].trigger()
    assert unwritten(app.value) == star(id="mara")


def test_a_file_that_was_only_opened_or_reloaded_has_a_good_version_too(launch, qtbot, file):
    app = launch(file)
    qtbot.waitUntil(lambda: len(saved_versions(file)) == 1)
    write_elsewhere(file, replace(app.value, name="Newer"))
    qtbot.waitUntil(lambda: app.value.name == "Newer")
    assert load(saved_versions(file)[0].file) == app.value


def test_a_portrait_and_a_name_are_not_replaced_in_silence(app, tmp_path):
    app.open(star(portrait=b"the old one"))
    app.window.ui.plus.grab().save(str(tmp_path / "new.png"))
    app.drop(tmp_path / "new.png")
    assert app.toast == "The portrait was replaced. Undo brings the old portrait back."
    app.click(app.page("Concept").ui.random_name)
    assert app.toast == "Done. You can undo “Suggest a name”."
