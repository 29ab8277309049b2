"""Players' files at the Table, and the Table's copies at the player's."""

from msgspec.structs import replace

from davegui.rules.building import advancement, equipment
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import add_members, edit_members
from davegui.storage.formats import load
from tests.builders import DAY, RULES, star, table_of
from tests.views.table.directing import merge_review, pick_from_more, saved

MARA = star(id="mara", journal=Journal((Chapter(1, lines=(JournalLine(text="Dear diary"),)),)))


def after_an_evening(app, tmp_path):
    """Gives Mara's own file. At the Table she has 3 XP and 200 more money."""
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
    model = review.ui.lines.rows
    return [[model.cell(row, column).text for column in range(4)] for row in range(1, model.rowCount())]


def test_the_same_file_twice_is_one_member(app, tmp_path):
    app.open(table_of())
    path = saved(tmp_path, MARA)
    app.drop(path, path)
    app.drop(path)
    assert (len(app.value.cast), merge_review(app), app.window.doc.stack.count()) == (1, None, 1)
    assert app.toast == "Nothing new for Mara: the Table has it all already."


def test_other_numbers_are_shown_first(app, answers, tmp_path):
    app.open(table_of())
    app.drop(saved(tmp_path, star(rules=RULES)))
    assert ("The Survival rule: off becomes on" in answers.asked[-1], app.value.cast) == (True, ())


def test_a_newer_file_shows_both_sides_and_asks_where_they_meet(app, tmp_path):
    after_an_evening(app, tmp_path)
    before = app.value
    app.drop(saved(tmp_path, replace(equipment.earn(MARA, -50), concept="Pilot")))
    review = merge_review(app)
    assert rows(review) == [
        ["Money", "1,200 (+200)", "950 (-50)", "Both: 1,150"],
        ["Concept", "", "None to Pilot", ""],
        ["3 XP (Game session 1, 2030-01-01)", "Added", "", ""],
    ]
    app.offer(review.ui.options, "The Table's")
    assert (rows(review)[0][3], app.value) == ("The Table's", before)
    app.click(review.ui.merge)
    app.activate()
    [character] = app.value.cast
    assert (character.build.money_change, character.concept, traits(character).xp_earned) == (200, "Pilot", 3)
    app.press("Ctrl+Z")
    assert app.value == before


def test_version_1_files_show_every_difference(app, cases):
    app.drop(cases / "reimport-table.json")
    before = app.value
    app.drop(cases / "reimport-newer.json")
    review = merge_review(app)
    assert ([row[0] for row in rows(review)], "no past in common" in review.ui.advice.text()) == (
        ["Pick-me-up", "Knife", "Star blade"],
        True,
    )
    app.click(review.ui.cancel)
    assert (merge_review(app), app.value) == (None, before)


def test_a_review_goes_with_its_tab(app, answers, tmp_path):
    after_an_evening(app, tmp_path)
    app.drop(saved(tmp_path, replace(MARA, concept="Pilot")))
    answers.next = ["Discard"]
    app.window.open_tabs.close()
    app.settle()
    assert merge_review(app) is None


def test_copies_are_always_new_files_and_the_directors_lines_go_only_if_asked(app, answers, tmp_path):
    own = after_an_evening(app, tmp_path)
    app.window.doc.apply(
        "",
        lambda table: add_members(
            edit_members(table, [1], lambda character: replace(character, notes="A spy")),
            [star(name="Orr", directors=True)],
        ),
    )
    assert returned(app, answers, tmp_path, "") is None
    assert "Mara: A spy" in answers.asked[-1]
    copies = [returned(app, answers, tmp_path, answer) for answer in ("Leave Them Out", "Send Them Too")]
    assert [(path.name, load(path).notes) for path in copies] == [
        ("Mara from Friday.json", ""),
        ("Mara from Friday 2.json", "A spy"),
    ]
    assert load(own) == MARA


def test_a_player_who_opens_a_copy_gets_it_merged_with_the_journal_intact(app, launch, answers, tmp_path):
    own = after_an_evening(app, tmp_path)
    copy = returned(app, answers, tmp_path)
    player = launch()
    answers.next = ["Bring It into My File…", [own]]
    player.drop(copy)
    player.click(merge_review(player).ui.merge)
    player.activate()
    player.press("Ctrl+S", "Ctrl+W")
    kept, since = load(own).journal.chapters
    assert (load(own).build.money_change, (kept,), load(own).returned_by) == (200, MARA.journal.chapters, "")
    assert [(line.title, line.xp, line.money) for line in since.lines] == [("Merge the copy from Friday", 3, 200)]
    player.drop(copy)
    assert (merge_review(player), player.window.doc.path, player.window.doc.unsaved) == (None, own.resolve(), False)


def test_a_player_with_no_file_takes_the_copy_as_their_own(app, launch, answers, tmp_path):
    after_an_evening(app, tmp_path)
    copy = returned(app, answers, tmp_path)
    player = launch()
    answers.next = ["Open the Copy"]
    player.drop(copy)
    assert (player.value, player.window.doc.path) == (replace(load(copy), returned_by=""), None)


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
    assert (app.window.doc.unsaved, load(tmp_path / "friday.json").cast[0].past) == (False, load(copy).past)
