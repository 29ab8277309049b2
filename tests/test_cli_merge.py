"""`davegui merge`, which takes the default ticks."""

import json

import pytest
from msgspec.structs import replace

from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.storage.formats import encode, load
from tests.builders import star
from tests.rules.exchange.campaign import Campaign, saved_now
from tests.storage.pdf_filler import filled_in


@pytest.fixture
def game(tmp_path):
    """The Director has given 250 and 40. The player has written down the 250 too, and has spent 100."""
    game = Campaign(star(id="mara"))
    for amount in (250, 40):
        game.director(lambda character, amount=amount: equipment.earn(character, amount))
    game.player(lambda character: equipment.earn(equipment.earn(character, 250), -100))
    game.file = saved_now(game.file)
    for name, value in (("copy", game.returned_copy()), ("mara", game.file), ("table", game.table)):
        (tmp_path / f"{name}.json").write_bytes(encode(value))
    return game


def test_a_returned_copy_goes_into_the_players_own_file(run, game):
    status, out, _ = run("merge", "mara.json", "copy.json", "-o", "mara.json")
    assert (status, out.splitlines()[::2]) == (0, ["Not taken: +250 Units", "Taken: +40 Units"])
    assert run("merge", "mara.json", "copy.json", "-o", "mara.json")[1] == "There is nothing new for Mara.\n"
    assert json.loads(run("check", "--json", "mara.json")[1])["money"] == 1190


def test_a_players_file_goes_into_a_table(run, game, tmp_path):
    assert run("merge", "table.json", "mara.json", "-o", "out.json")[0] == 0
    assert figures.money(load(tmp_path / "out.json").cast[0]) == 1190
    assert load(tmp_path / "table.json") == game.table


def test_a_filled_in_sheet_goes_into_the_players_file(qapp, run, game, tmp_path):
    run("export", "mara.json", "--fillable", "-o", "sheet.pdf")
    (tmp_path / "sheet.pdf").write_bytes(filled_in((tmp_path / "sheet.pdf").read_bytes(), money="-50"))
    assert "nothing can be merged into it" in run("merge", "sheet.pdf", "mara.json", "-o", "out.json")[2]
    assert run("merge", "mara.json", "sheet.pdf", "-o", "mara.json")[:2] == (0, "Taken: -50 Units\n")
    assert figures.money(load(tmp_path / "mara.json")) == 1100


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mara.json bo.json -o out.json", "not the same character"),
        ("mara.json table.json -o out.json", "neither a character nor a fillable sheet"),
        ("mara.json copy.json -o table.json", "exists already"),
        ("table.json twin.json -o out.json", "pass --renamed"),
    ],
)
def test_what_cannot_be_merged_is_refused_with_the_cause(run, game, tmp_path, words, cause):
    (tmp_path / "bo.json").write_bytes(encode(star(id="bo", name="Bo")))
    (tmp_path / "twin.json").write_bytes(encode(replace(game.file, name="Bo")))
    status, _, errors = run("merge", *words.split())
    assert (status, cause in errors, (tmp_path / "out.json").exists()) == (2, True, False)


@pytest.mark.parametrize(("option", "names"), [("--renamed", ["Bo"]), ("--new-member", ["Mara", "Bo"])])
def test_an_option_says_whether_a_new_name_is_a_new_character(run, game, tmp_path, option, names):
    (tmp_path / "twin.json").write_bytes(encode(replace(game.file, name="Bo")))
    run("merge", "table.json", "twin.json", "-o", "out.json", option)
    assert [member.name for member in load(tmp_path / "out.json").cast] == names


@pytest.mark.parametrize(
    "change", [{"path": ["journal"]}, {"path": ["name"], "kind": "count"}, {"path": ["play"], "after": 3}]
)
def test_a_change_that_makes_no_sense_is_refused_when_the_file_is_read(run, game, tmp_path, change):
    (tmp_path / "bad.json").write_text(json.dumps({"format": "dave-character", "exchange": {"changes": [change]}}))
    status, _, errors = run("merge", "mara.json", "bad.json", "-o", "out.json")
    assert (status, "changes" in errors) == (2, True)
