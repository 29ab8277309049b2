import json
from argparse import Namespace

import pytest

from davegui.cli import forecast
from davegui.rules.basics.values import Refused
from davegui.storage.errors import FileError

TYPED = """{"format": "dave-table", "version": 2, "name": "Friday game", "setting": "Wasteland",
 "cast": [{"name": "Mara", "stats": {"vigor": 3, "agility": 3}}, {"name": "Rat", "rank": "extra"}],
 "encounters": [{"name": "The horde", "creatures": [{"creature": "Zombie", "number": 40}]}]}"""


@pytest.fixture
def run(tmp_path, capsys):
    (tmp_path / "friday.json").write_text(TYPED)

    def command(table=tmp_path / "friday.json", encounter=None, as_json=True):
        assert forecast.run(Namespace(table=table, encounter=encounter, json=as_json)) == 0
        out = capsys.readouterr().out
        return json.loads(out) if as_json else out

    return command


def test_the_players_face_all_the_others_or_an_encounter(run):
    alone, horde = run(), run(encounter="the HORDE")
    assert (alone["win"], alone["rounds"]) == (1, pytest.approx(27 / 19, abs=0.1))
    assert (horde["win"], horde["party"]) == (0, [{"name": "Mara", "knocked_out": 1, "energy_lost": 60}])


def test_in_words_it_states_its_policy(run):
    lines = run(encounter="The horde", as_json=False).splitlines()
    assert lines[0].startswith("The horde: Under 1% to win. Likely ")
    assert lines[1] == "  Mara: over 99% to be Knocked Out, 60 Energy lost"
    assert "50 rounds is no win" in lines[2]


def test_what_cannot_be_forecast_is_refused_with_its_cause(run, cases):
    with pytest.raises(Refused, match="no encounter called “Ambush”; it has “The horde”"):
        run(encounter="Ambush")
    with pytest.raises(FileError, match="needs a Table"):
        run(cases / "reimport-newer.json")
    with pytest.raises(Refused, match="no foe standing"):
        run(cases / "reimport-table.json")
