"""Players' files at the Table, and the Table's copies at the player's."""

from msgspec.structs import replace

from davegui.rules.building import advancement, equipment
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import add_members, edit_members
from davegui.rules.exchange.at_home import as_own_file
from davegui.storage.formats import load
from tests.builders import DAY, RULES, star, table_of
from tests.views.table.directing import merge_review, pick_from_more, saved

MARA = star(id="mara", journal=Journal((Chapter(1, lines=(JournalLine(text="Dear diary"),)),)))


def after_an_evening(app, tmp_path):
    """Return the path of Mara's own file. At the Table she has 3 XP and 200 more money."""
    path = saved(tmp_path, MARA)
    app.open(replace(table_of(), name="Friday"))
    app.drop(path)
    app.window.doc.apply(
        "",
        lambda table: edit_members(
            table, [1], lambda character: equipment.earn(advancement.award_session(character, DAY), 200)
        ),
    )
    return path


def returned(app, answers, folder, *more):
    before = set(folder.iterdir())
    answers.next = [folder, *more]
    app.click(app.view.ui.send_back)
    return next(iter(set(folder.iterdir()) - before), None)


def rows(review):
    """Return the text of each line in the merge dialog, and whether it is ticked."""
    lines = review.ui.lines.rows
    return [(cell.text, cell.check) for cell in (lines.cell(row, 0) for row in range(lines.rowCount()))]


def test_the_same_file_twice_is_one_member(app, tmp_path):
    app.open(table_of())
    path = saved(tmp_path, MARA)
    app.drop(path, path)
    app.drop(path)
    assert (len(app.value.cast), merge_review(app), app.window.doc.stack.count()) == (1, None, 1)
    assert app.toast == "There is nothing new for Mara."


def test_other_numbers_are_shown_first(app, answers, tmp_path):
    app.open(table_of())
    app.drop(saved(tmp_path, star(rules=RULES)))
    assert ("The Survival rule: off becomes on" in answers.asked[-1], app.value.cast) == (True, ())


def test_a_newer_file_shows_what_the_player_changed_and_a_line_can_be_overruled(app, tmp_path):
    after_an_evening(app, tmp_path)
    before = app.value
    app.drop(saved(tmp_path, replace(equipment.earn(MARA, -50), concept="Pilot")))
    review = merge_review(app)
    assert rows(review) == [("Concept is now “Pilot”", True), ("-50 Units", True)]
    app.row(review.ui.lines, 0, tick=True)
    assert (app.texts(review.ui.lines, "badge"), app.value) == (["Overrule", "Accept"], before)
    app.click(review.ui.merge)
    app.activate()
    [character] = app.value.cast
    assert (character.build.money_change, character.concept, traits(character).xp_earned) == (150, "", 3)
    app.press("Ctrl+Z")
    assert app.value == before


def test_a_file_with_a_members_id_and_another_name_is_asked_about(app, answers, cases):
    ada, bo = (load(cases / f"twin-{name}.json").name for name in ("ada", "bo"))
    app.open(table_of(rules=RULES))
    answers.next = ["Add as a New Member"]
    app.drop(cases / "twin-ada.json", cases / "twin-bo.json")
    assert f"Is {bo} the same character as {ada}?" in answers.asked[-1]
    app.drop(cases / "twin-bo.json")
    assert ([member.name for member in app.value.cast], len(answers.asked)) == ([ada, bo], 1)


def test_a_players_notes_are_read_only_and_the_directors_have_a_place_of_their_own(app, tmp_path):
    after_an_evening(app, tmp_path)
    app.click(app.view.ui.open)
    ui = app.page("Concept").ui
    app.type(ui.directors_notes, "A spy")
    assert (ui.notes.isReadOnly(), app.value.cast[0].directors_notes) == (True, "A spy")
    app.open(MARA)
    ui = app.page("Concept").ui
    assert (ui.notes.isReadOnly(), ui.directors_notes.isVisible()) == (False, False)


def test_version_1_files_show_every_difference(app, cases):
    app.drop(cases / "reimport-table.json")
    before = app.value
    app.drop(cases / "reimport-newer.json")
    review = merge_review(app)
    assert {is_ticked for _, is_ticked in rows(review)} == {False}
    assert "every difference is shown" in review.ui.advice.text()
    app.click(review.ui.cancel)
    assert (merge_review(app), app.value) == (None, before)


def test_a_review_goes_with_its_tab(app, answers, tmp_path):
    after_an_evening(app, tmp_path)
    app.drop(saved(tmp_path, replace(MARA, concept="Pilot")))
    answers.next = ["Discard"]
    app.window.open_tabs.close()
    app.settle()
    assert merge_review(app) is None


def test_copies_are_always_new_files_without_the_directors_notes(app, answers, tmp_path):
    own = after_an_evening(app, tmp_path)
    app.window.doc.apply(
        "",
        lambda table: add_members(
            edit_members(table, [1], lambda character: replace(character, directors_notes="A spy")),
            [star(name="Orr", directors=True)],
        ),
    )
    copies = [returned(app, answers, tmp_path) for _ in range(2)]
    assert [path.name for path in copies] == ["Mara from Friday.json", "Mara from Friday 2.json"]
    assert "A spy" not in copies[0].read_text()
    assert load(own) == MARA


def test_a_player_who_opens_a_copy_gets_it_merged_with_the_journal_intact(app, launch, answers, tmp_path):
    own = after_an_evening(app, tmp_path)
    copy = returned(app, answers, tmp_path)
    player = launch()
    answers.next = ["Find My File…", [own]]
    player.drop(copy)
    player.click(merge_review(player).ui.merge)
    player.activate()
    player.press("Ctrl+S", "Ctrl+W")
    kept, since = load(own).journal.chapters
    assert (load(own).build.money_change, (kept,), load(own).returned_by) == (200, MARA.journal.chapters, "")
    assert [(line.title, line.xp, line.money) for line in since.lines] == [("Merge the changes from Friday", 3, 200)]
    player.drop(copy)
    assert (merge_review(player), player.window.doc.path, player.window.doc.unsaved) == (None, own.resolve(), False)


def test_a_player_with_no_file_takes_the_copy_as_their_own(app, launch, answers, tmp_path):
    after_an_evening(app, tmp_path)
    copy = returned(app, answers, tmp_path)
    player = launch()
    answers.next = ["Open It by Itself"]
    player.drop(copy)
    assert (player.value, player.window.doc.path) == (as_own_file(load(copy)), None)


def test_saving_a_member_never_writes_over_a_players_file(app, answers, tmp_path):
    own = after_an_evening(app, tmp_path)
    other = saved(tmp_path, star(id="bo", name="Bo"))
    answers.next = [other, own]
    pick_from_more(app, "Save as")
    assert "this is Bo's own file" in app.message()
    pick_from_more(app, "Save as")
    app.click(merge_review(app).ui.merge)
    assert (load(own), load(other).name, app.value.build.money_change) == (MARA, "Bo", 200)
    assert app.value.journal.chapters[:1] == MARA.journal.chapters


def test_the_table_is_saved_with_what_it_has_sent(app, answers, tmp_path):
    after_an_evening(app, tmp_path)
    answers.next = [tmp_path / "friday.json"]
    app.press("Ctrl+S")
    copy = returned(app, answers, tmp_path)
    assert (app.window.doc.unsaved, load(tmp_path / "friday.json").held_files[0].changes) == (
        False,
        load(copy).exchange.changes,
    )
