import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from davegui.models.item_models import journal as lists
from davegui.rules.basics.entries import Gear
from davegui.rules.character import figures
from davegui.rules.character.build import Award
from davegui.rules.character.character import PlayState
from davegui.rules.character.journal import Chapter, Journal, JournalLine, RememberedName
from davegui.rules.character.traits import traits
from davegui.storage.formats import decode, encode, load
from tests.builders import RULES, star
from tests.views.driver import pdf_pages
from tests.views.play.playing import end_session, pass_time, take_hit, use_item

SECRET = "Zanzibar"
KEPT = Journal(
    (
        Chapter(1, f"{SECRET} falls", "2030-01-01", lines=(JournalLine(text=f"I sold {SECRET} to the Café owner"),)),
        Chapter(
            2,
            "The Bridge",
            "2030-01-08",
            lines=(JournalLine(text="Rain"), JournalLine("event", title="Buy", text="Got Rope")),
        ),
    ),
    (RememberedName(SECRET, "place", "Burnt"), RememberedName("Old Moss", text="Runs the cafe")),
)


def written(app):
    return [(line.kind, line.text) for chapter in app.value.journal.chapters for line in chapter.lines]


def test_five_game_sessions_are_played_and_found_after_a_restart(launch, answers, tmp_path):
    app = launch()
    app.open(star(finished=True, rules=RULES))
    answers.next = [tmp_path / "mara.json"]
    for number in range(1, 6):
        page = app.page("Play")
        app.click(page.session.ui.button)
        if number > 1:
            app.pick(page.session, "Rest")
        assert (figures.spark(app.value), figures.energy(app.value)) == (5, 60)
        app.dice.next = [1, 1, 1, 6, 1, 1]
        app.click(page.ui.vigor)
        app.offer(app.tray.offers, "Re-roll")
        take_hit(app, page, 10 + number)
        app.type(page.pack.ui.amount, number)
        app.click(page.pack.ui.spend)
        end_session(app, page, f"Night {number}")
        assert (app.window.doc.unsaved, app.tray.title.text()) == (False, f"Session {number} is over")
    assert app.window.close()

    app = launch()
    ui = app.page("Journal").ui
    assert [text for text in app.texts(ui.chapters) if "Night" in text] == [f"{n}. Night {n}" for n in (5, 4, 3, 2, 1)]
    app.row(ui.chapters, "3. Night 3")
    assert app.texts(ui.lines) == ["1 roll and 3 small changes", "Spend 3 Units", "End the game session"]
    app.row(ui.lines, 0)
    assert [text.rpartition(" · ")[0] or text for text in app.texts(ui.lines, "sub")[1:]] == [
        "0 Successes: failed",
        "Spark 5 to 4",
        "2 Successes: passed · Re-roll",
        "Energy 60 to 47",
        "-3 Units",
        "+3 XP for session 3",
    ]
    app.click(ui.copy_recap)
    assert QGuiApplication.clipboard().text().splitlines()[1:] == [
        "XP: 3",
        "Energy lost: 13",
        "Spark spent: 1",
        "Money: 3 spent",
        "Rolls: 1",
    ]
    assert app.texts(app.page("Advance").ui.ledger) == [f"Game session {n}" for n in (5, 4, 3, 2, 1)]


def test_undo_takes_back_an_event_and_its_line_but_never_a_roll(app):
    app.open(star())
    page = app.page("Play")
    app.enter(page.trackers.ui.energy, 50)
    app.dice.next = [1, 1, 1, 5, 1, 1]
    app.click(page.ui.vigor)
    app.offer(app.tray.offers, "Re-roll")
    everything = written(app)
    app.press("Ctrl+Z", "Ctrl+Z")
    assert written(app) == [("roll", "0 Successes: failed"), ("again", "1 Success: passed · Re-roll")]
    assert (app.value.play, app.window.doc.unsaved) == (PlayState(), True)
    app.press("Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert (written(app), len(everything)) == (everything, 4)


def test_a_roll_alone_is_unsaved_work_and_comes_back_after_a_crash(launch, tmp_path):
    path = tmp_path / "mara.json"
    path.write_bytes(encode(star()))
    app = launch(path)
    app.press("Ctrl+1")
    assert app.window.doc.unsaved
    assert app.context.workspace.keep_drafts()
    assert app.context.workspace._drafts.has(1)
    app.press("Ctrl+S")
    assert (app.window.doc.unsaved, load(path).journal) == (False, app.value.journal)


def test_reloading_writes_no_line_and_undoing_it_brings_the_rolls_back(launch, tmp_path):
    path = tmp_path / "mara.json"
    path.write_bytes(encode(star()))
    app = launch(path)
    app.press("Ctrl+1")
    path.write_bytes(encode(star(play=PlayState(wounds=1))))
    app.context.workspace.disk.reload(app.window.doc)
    assert (written(app), app.window.doc.unsaved) == ([], False)
    app.press("Ctrl+Z")
    assert [kind for kind, _ in written(app)] == ["roll"]


def test_the_rest_before_a_session_waits_out_spark_and_touches_no_hazard(app):
    tired = PlayState(spark_spent=2, hours_since_refill=3, hours_exposed=4, hours_since_meal=20)
    app.open(star(play=tired))
    button = app.page("Play").session.ui.button
    app.menu(button, "Rest")
    assert app.value.play == replace(tired, spark_spent=0, hours=21, hours_since_refill=0)
    app.press("Ctrl+Z")
    assert (app.value.play, app.value.journal) == (tired, Journal())
    app.menu(button, "Start now")
    assert (app.value.play, button.text()) == (tired, "End session 1")


def test_a_session_has_its_xp_once_and_the_note_that_is_typed(app, answers):
    app.open(star(awards=(Award(3, session=6),)))
    page = app.page("Play")
    app.click(page.session.ui.button)
    advance = app.page("Advance").ui
    app.type(advance.reason, "early")
    app.click(advance.session)
    app.page("Play")
    app.click(page.session.ui.button)
    assert app.popover.end.text() == "End the session and save"
    app.press("Esc")
    end_session(app, page)
    assert (traits(app.value).xp_earned, app.value.build.awards[-1].note) == (6, "Game session 7: early")
    assert (app.value.journal.running, len(answers.asked)) == (None, 1)


def test_loot_purchases_and_time_write_themselves(app):
    app.open(star(finished=True, xp=30, rules=RULES, gear=(Gear("Torch", quantity=2),)))
    page = app.page("Play")
    use_item(app, page, "Torch")
    pass_time(app, 2)
    ui = app.page("Advance").ui
    app.row(ui.wares, "Vigor 4")
    app.click(ui.buy)
    assert [text for _, text in written(app)] == ["Torch -1", "2 days", "Bought Vigor +1 for 25 XP"]


def test_entries_are_kept_as_they_are_typed_and_can_be_changed_or_removed(app):
    app.open(star())
    ui = app.page("Journal").ui
    app.keys("First")
    assert written(app) == [("entry", "First")]
    app.click(ui.new_entry)
    app.keys("<b>Second & last")
    app.row(ui.lines, 0)
    app.type(ui.entry, "Very first")
    assert app.texts(ui.lines, "prose") == ["Very first", "<b>Second & last"]
    app.click(ui.remove_line)
    assert (written(app), ui.entry.toPlainText()) == ([("entry", "<b>Second & last")], "")
    app.press("Ctrl+Z")
    assert len(written(app)) == 2


def test_an_entry_goes_in_the_session_that_is_chosen(app):
    app.open(star(journal=KEPT))
    ui = app.page("Journal").ui
    app.row(ui.chapters, 1)
    app.type(ui.entry, "Afterthought")
    app.type(ui.title, "Ashes")
    first = app.value.journal.chapters[0]
    assert (first.title, [line.text for line in first.lines][1:]) == ("Ashes", ["Afterthought"])


def test_people_and_places_are_added_and_everything_is_searched(app):
    app.open(star(journal=KEPT))
    page = app.page("Journal")
    ui = page.ui
    app.click(ui.add_name)
    app.keys("Abbey")
    app.choose(page.name_card.ui.kind, "Place")
    assert (app.texts(ui.names), app.value.journal.names[-1]) == (
        ["Abbey", "Old Moss", SECRET],
        RememberedName("Abbey", "place"),
    )
    app.click(page.name_card.ui.remove)
    assert app.value.journal == KEPT
    app.press("Ctrl+F")
    app.keys("CAFE")
    assert [app.texts(ui.chapters), app.texts(ui.names), app.texts(ui.lines, "prose")] == [
        [f"1. {SECRET} falls"],
        ["Old Moss"],
        [KEPT.chapters[0].lines[0].text],
    ]
    app.type(ui.search, "bridge")
    assert (app.texts(ui.chapters), app.texts(ui.lines)) == (["2. The Bridge"], [])
    app.enter(ui.search, "rope got")
    assert (ui.search.text(), app.texts(ui.lines), ui.lines.current) == (
        "",
        ["You wrote", "1 small change", "Buy"],
        (1, 1),
    )


def test_the_lists_are_sound_models(qtmodeltester):
    for model, rows in (
        (lists.ChaptersModel(lambda: KEPT), [1, 0, 7]),
        (lists.NamesModel(lambda: KEPT), [1, 0, 7]),
        (lists.LinesModel(lambda: KEPT), [(1, 1), (0, 0), (7, 7)]),
    ):
        model.show(rows)
        qtmodeltester.check(model)
        assert model.cell(2, 0).text == ""


@pytest.mark.parametrize("asked", [False, True])
def test_the_directors_copy_has_the_journal_only_when_asked(app, answers, tmp_path, asked):
    doc = app.open(star(id="m", journal=KEPT))
    answers.next = [tmp_path / "sent.json"]
    app.menu(app.page("Journal").ui.share, "Send to the Director, with" if asked else "Send to the Director…")
    data = (tmp_path / "sent.json").read_bytes()
    assert (SECRET.encode() in data, doc.path) == (asked, None)
    assert replace(decode(data), journal=KEPT, setting_id="", exchange=doc.value.exchange) == replace(
        doc.value, setting_id=""
    )


def test_its_owner_can_copy_and_export_it(app, answers, tmp_path):
    app.open(star(journal=KEPT))
    ui = app.page("Journal").ui
    app.row(ui.chapters, 1)
    app.click(ui.copy_recap)
    assert "sold" not in QGuiApplication.clipboard().text()
    app.menu(ui.share, "Copy the whole")
    assert all(text in QGuiApplication.clipboard().text() for text in (f"I sold {SECRET}", "Buy Got Rope", "Old Moss"))
    app.menu(ui.share, "Print or export")
    answers.next = [tmp_path / "journal.pdf"]
    app.click(app.window.panels.preview.ui.export)
    assert f"I sold {SECRET}" in pdf_pages(tmp_path / "journal.pdf")[0]


def test_a_contest_is_in_both_journals_and_each_tells_its_own_side(app):
    bo = app.open(star(name="Bo"))
    app.open(star())
    app.press("F8")
    app.click(app.tray.contest)
    app.choose(app.tray.against, "Bo")
    app.dice.next = [6, 1, 1, 5, 1, 1]
    app.click(app.tray.roll)
    assert written(app) == [("roll", "2 against 1: wins · against Bo")]
    assert bo.value.journal.chapters[0].lines[0].text == "1 against 2: loses · against Mara"


def test_the_recap_is_shown_even_if_a_person_was(app, answers, tmp_path):
    app.open(star(finished=True, journal=KEPT))
    page = app.page("Journal")
    app.click(page.session.ui.button)
    app.row(page.ui.names, "Old Moss")
    answers.next = [tmp_path / "mara.json"]
    end_session(app, page, "The end")
    assert (page.ui.recap.isVisible(), page.ui.name_slot.isVisible()) == (True, False)


def test_search_lists_every_match(app):
    lines = tuple(JournalLine(text=f"Rain {number}") for number in range(1500))
    app.open(star(journal=Journal((Chapter(1, lines=lines),))))
    ui = app.page("Journal").ui
    app.type(ui.search, "rain")
    assert ui.lines.rows.rowCount() == 1500


def test_the_first_roll_of_a_day_offers_a_session_which_then_has_that_roll(app, answers):
    app.open(star(finished=True, journal=KEPT))
    page = app.page("Play")
    app.click(page.ui.vigor)
    assert app.value.journal.running is None
    app.offer(app.tray.offers, "Start session 3")
    assert [(chapter.session, len(chapter.lines)) for chapter in app.value.journal.chapters[2:]] == [(3, 1)]
    end_session(app, page, "Done", bonus=2)
    assert [(award.xp, award.note) for award in app.value.build.awards] == [
        (3, "Game session 3"),
        (2, "Session 3 bonus"),
    ]
    app.click(page.ui.vigor)
    assert not any(text.startswith("Start") for text in app.offers(app.tray.offers))


def test_a_line_written_on_play_is_kept_as_it_is_typed(app):
    doc = app.open(star())
    app.page("Play")
    app.type(app.tray.entry, "The troll lied")
    assert (written(app), doc.stack.count()) == ([("entry", "The troll lied")], 1)
    app.press("Return")
    app.keys("Twice")
    assert written(app) == [("entry", "The troll lied"), ("entry", "Twice")]
    app.press("Ctrl+Z")
    assert (written(app), app.tray.entry.text()) == ([("entry", "The troll lied")], "")
