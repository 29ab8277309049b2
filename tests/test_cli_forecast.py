import json
import sys

import pytest

from davegui.cli import main, progress

TYPED = """{"format": "dave-table", "version": 2, "name": "Friday game", "setting": "Wasteland",
 "cast": [{"name": "Mara", "stats": {"vigor": 3, "agility": 3}}, {"name": "Rat", "rank": "extra"}],
 "encounters": [{"name": "The horde", "creatures": [{"creature": "Zombie", "number": 40}]}]}"""


@pytest.fixture
def run(tmp_path, capsys):
    (tmp_path / "friday.json").write_text(TYPED)

    def command(table=tmp_path / "friday.json", encounter=None, as_json=True):
        options = [*(["--encounter", encounter] if encounter else []), *(["--json"] if as_json else [])]
        status = main(["forecast", str(table), *options])
        out, err = capsys.readouterr()
        if status:
            return status, err
        return json.loads(out) if as_json else out

    return command


def test_the_players_face_all_the_others_or_an_encounter(run):
    alone, horde = run(), run(encounter="the HORDE")
    assert (alone["win"], alone["rounds"]) == (1, pytest.approx(27 / 19, abs=0.1))
    assert (horde["win"], horde["party"]) == (0, [{"name": "Mara", "knocked_out": 1, "energy_lost": 60}])


def test_in_words_it_states_its_policy(run):
    lines = run(encounter="The horde", as_json=False).splitlines()
    assert lines[0] == "The horde: Deadly: under 1% to win."
    assert lines[1].startswith("The party loses more than two times in three")
    assert lines[2] == "  Mara: over 99% to be Knocked Out, 60 Energy lost"
    assert "50 rounds is not won" in lines[3]


def test_what_cannot_be_forecast_is_refused_with_its_cause(run, cases):
    for (status, said), cause in (
        (run(encounter="Ambush"), "no encounter called “Ambush”; it has “The horde”"),
        (run(cases / "reimport-newer.json"), "needs a Table"),
        (run(cases / "reimport-table.json"), "no foe standing"),
    ):
        assert (status, cause in said) == (2, True)


def test_a_forecast_shows_its_progress_on_a_terminal(cases, capsys, monkeypatch):
    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["forecast", str(cases / "bodyguard.json")]) == 0
    assert "Playing the fight out… 0%" in capsys.readouterr().err
