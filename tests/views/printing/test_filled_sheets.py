"""A fillable sheet is exported, filled in elsewhere, and brought back into the window."""

import pytest

from davegui.rules.character import figures
from davegui.rules.character.build import Award, with_build
from davegui.storage.formats import encode, load
from davegui.views.files.received_files import FIND_FILE, OPEN_COPY
from tests.builders import star, table_of
from tests.storage.pdf_filler import filled_in
from tests.views.table.directing import merge_review

OWN = star(id="mara", notes="Old", awards=(Award(3, "A private note"),))


@pytest.fixture
def own(tmp_path):
    (tmp_path / "mara.json").write_bytes(encode(OWN))
    return tmp_path / "mara.json"


@pytest.fixture
def played(panel, own):
    """Open the player's own file, and return the path of its sheet, which has been filled in."""
    panel.after(lambda: panel.app.drop(own))
    path = panel.share("Fillable Sheet", "sheet.pdf")
    path.write_bytes(filled_in(path.read_bytes(), energy="21", money="lots", wound_1=True, note_1="Met Zoë"))
    panel.answers.asked.clear()
    return path


def bring_in(app):
    app.click(merge_review(app).ui.merge)
    app.activate()


def state(character):
    return figures.energy(character), character.play.wounds, character.notes, character.build.awards[0].note


def test_what_was_altered_is_offered_to_the_open_file_as_one_undo_step(app, answers, played, own):
    app.window.doc.apply("Spend", lambda character: with_build(character, money_change=-400))
    before = app.value
    app.drop(played)
    dialog = merge_review(app).ui
    assert app.texts(dialog.lines) == ["Wounds 0 to 1", "Energy 60 to 21", "Added the note “Met Zoë”"]
    assert dialog.notice.text() == "The Money field holds “lots”, which is not a whole number, so it is left as it was."
    bring_in(app)
    assert (state(app.value), figures.money(app.value)) == ((21, 1, "Old\nMet Zoë", "A private note"), 600)
    assert (len(app.context.workspace.documents), load(own)) == (1, OWN)
    app.press("Ctrl+Z")
    assert app.value == before


def test_a_recent_file_is_found_and_opened(app, answers, played, own):
    app.press("Ctrl+W")
    answers.next = [[played]]
    app.press("Ctrl+O")
    bring_in(app)
    assert (app.window.doc.path, state(app.value)) == (own, (21, 1, "Old\nMet Zoë", "A private note"))


def test_the_copy_opens_beside_the_own_file_and_is_never_saved_over_the_pdf(app, answers, played, tmp_path):
    first, before = app.window.doc, played.read_bytes()
    answers.next = [tmp_path / "copy.json"]
    app.drop(played)
    app.click(merge_review(app).ui.open_alone)
    app.message()
    app.activate()
    assert (first.value, state(app.value), app.window.doc.unsaved) == (OWN, (21, 1, "Old\nMet Zoë", ""), True)
    app.press("Ctrl+S")
    assert (load(tmp_path / "copy.json"), played.read_bytes()) == (app.value, before)


def test_cancelling_opens_nothing(app, played):
    app.drop(played)
    app.click(merge_review(app).ui.cancel)
    assert [doc.value for doc in app.context.workspace.documents] == [OWN]


@pytest.fixture
def elsewhere(app, played):
    """Close the player's own file and forget where it is. Return the path of the filled-in sheet."""
    app.press("Ctrl+W")
    app.context.preferences.recent.clear()
    return played


def test_without_the_own_file_the_sheet_gives_the_character_back(app, answers, elsewhere):
    answers.next = [OPEN_COPY]
    app.drop(elsewhere)
    assert "Money field holds “lots”" in app.message()
    assert state(app.value) == (21, 1, "Old\nMet Zoë", "")


def test_the_own_file_can_be_pointed_out_but_not_somebody_elses(app, answers, elsewhere, own, tmp_path):
    (tmp_path / "other.json").write_bytes(encode(star(id="other")))
    answers.next = [FIND_FILE, [tmp_path / "other.json"]]
    app.drop(elsewhere)
    assert ("not Mara's own file" in app.message(), app.window.doc) == (True, None)
    answers.next = [FIND_FILE, [own]]
    app.drop(elsewhere)
    bring_in(app)
    assert (app.window.doc.path, figures.energy(app.value)) == (own, 21)


def test_a_sheet_with_nothing_to_bring_in_just_opens_and_names_a_bad_field(panel, launch):
    panel.open(OWN)
    path = panel.share("Fillable Sheet", "sheet.pdf")
    path.write_bytes(filled_in(path.read_bytes(), energy="lots"))
    panel.answers.asked.clear()
    other = launch(path)
    assert (panel.answers.asked, state(other.value)) == ([], (60, 0, "Old", ""))
    assert "The Energy field holds “lots”" in other.message()


def test_a_sheet_dropped_on_a_table_joins_it(app, played):
    app.open(table_of())
    app.drop(played)
    assert [state(character) for character in app.value.cast] == [(21, 1, "Old\nMet Zoë", "")]
    assert "Money field" in app.message()


def test_a_plain_pdf_is_refused_with_the_cause(panel):
    panel.open(OWN)
    panel.app.drop(panel.export())
    assert "holds no character" in panel.app.message()
    assert len(panel.app.context.workspace.documents) == 1
