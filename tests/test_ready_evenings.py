"""Each shipped Setting has a ready evening that is legal, complete, balanced and printable."""

import re
from random import Random

import pdfplumber
import pytest
from msgspec.structs import replace

from davegui.rules.character.traits import traits
from davegui.rules.directing import encounters, table_setting
from davegui.sheet import documents
from davegui.sheet.content.adventure import scenes_of
from davegui.sheet.content.encounter import encounter_text
from davegui.sheet.options import PrintOptions
from davegui.storage.formats import load
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from davegui.storage.ready_evenings import evening_path
from tests.builders import forecast_of, shipped
from tests.sheet.printed import assert_sound, read, text_of

pytestmark = pytest.mark.usefixtures("qapp")  # drawing needs an application


@pytest.fixture(params=SHIPPED_SETTINGS)
def setting(request):
    return shipped(request.param)


@pytest.fixture
def table(setting):
    return load(evening_path(setting))


def stars(table):
    return [member for member in table.cast if member.is_player]


def words(scene):
    return " ".join("".join(text for text, _ in paragraph.spans) for paragraph in scene.paragraphs)


def test_a_setting_of_ones_own_has_no_evening():
    assert evening_path(replace(shipped("fantasy"), id="mine")) is None


def test_the_cast_is_legal_and_up_to_date_with_its_setting(setting, table, run):
    status, output, _ = run("check", evening_path(setting))
    assert (status, "To do" in output) == (0, False)
    assert (table.setting_id, table_setting.pending_updates(table, setting)) == (setting.id, [])


def test_four_stars_differ_and_each_has_a_story(table):
    assert len({(traits(star).stats, star.build.boons) for star in stars(table)}) == len(stars(table)) == 4
    assert min(len(star.notes.split()) for star in stars(table)) >= 35


def test_the_adventure_has_an_opening_three_scenes_with_tests_and_two_endings(table):
    truth, opening, *scenes, endings = scenes_of(table)
    assert 800 <= len(table.adventure.split()) <= 1200
    assert "written for davegui" in words(truth)
    assert opening.paragraphs[0].is_read_aloud
    assert len(scenes) == 3
    for scene in scenes:
        assert re.search(r"(Test|Contest): .*On a failure,", words(scene)), scene.title
    assert sum(paragraph.is_read_aloud for paragraph in endings.paragraphs) == 2
    assert tuple(encounter for scene in scenes for encounter in scene.encounters) == table.encounters


def test_the_scenes_teach_the_game_and_the_settings_optional_rules(table):
    taught = " ".join(map(words, scenes_of(table)[2:]))
    topics = ["Knack", "Contest", "Spark", "Wound", "Trademark Item"]
    topics += ["hunger test"] * table.rules.survival + ["exposure test"] * table.rules.contamination
    assert [topic for topic in topics if topic not in taught] == []


def test_the_fights_go_from_easy_to_two_chances_in_three(setting, table):
    first, *_, finale = (forecast_of(*encounters.sides(table, each, setting), Random(7)) for each in table.encounters)
    assert len(table.encounters) in (2, 3)
    assert first.win > 0.95
    assert 0.61 < finale.win < 0.72
    assert finale.rounds < 10


def test_the_players_get_two_sided_sheets_and_the_rules_but_no_secret(setting, table):
    pages = read(documents.evening(table, setting, False, PrintOptions("letter")), "letter")
    assert len(pages) == 4 * 2 + 2
    for star, front in zip(stars(table), pages[::2], strict=False):
        assert text_of(front).startswith(star.title)
        assert "Stack the Deck" in text_of(front)
    assert "On a failure" not in text_of(*pages)


def test_the_director_gets_every_word_of_the_adventure_each_encounter_and_the_cast(setting, table):
    pages = read(documents.evening(table, setting, True, PrintOptions("letter")), "letter")
    squeezed = re.sub(r"\s", "", text_of(*pages))
    for scene in scenes_of(table):
        assert re.sub(r"\s", "", words(scene))[-30:] in squeezed
    starts = [text_of(page)[:60] for page in pages]
    assert all(start.startswith(each.title) for each, start in zip(table.encounters, starts[2:], strict=False))
    assert starts[2 + len(table.encounters)].startswith(table.title)  # so each encounter takes one page
    assert all(member.title in text_of(*pages[2 + len(table.encounters) :]) for member in table.cast)
    for page in pages:
        assert_sound(page)


def test_the_director_is_told_who_the_stars_are(setting, table):
    introduction = words(scenes_of(table)[0]).partition("called Stars")[2]
    assert all(any(word in introduction for word in star.title.split() if word[0].isupper()) for star in stars(table))
    for notes in (True, False):
        cast_page = read(documents.evening(table, setting, True, PrintOptions("letter", notes=notes)), "letter")[-1]
        squeezed = re.sub(r"\s", "", text_of(cast_page))
        stories = [re.sub(r"\s", "", member.notes + member.directors_notes) for member in table.cast]
        assert [story in squeezed for story in stories] == [notes] * 5


def test_an_unharmed_foe_has_an_empty_energy_box_to_write_in(setting, table):
    villain = encounter_text(table, table.encounters[-1], setting).foes[0]
    [(_, trackers)] = villain.members
    assert (trackers.energy.now, trackers.conditions) == (None, ())


def test_a_trademark_item_in_the_pack_says_what_it_is():
    setting = shipped("default")
    pages = read(documents.evening(load(evening_path(setting)), setting, False, PrintOptions("letter")), "letter")
    assert re.search(r"Plausible Denial \(\w", text_of(pages[4]))


def test_the_command_line_writes_either_document_of_any_table(run, cases, tmp_path):
    for reader, heading in (("director", "Cast"), ("players", "Rules")):
        assert run("export", cases / "v2-table.json", "-o", f"{reader}.pdf", "--evening", reader)[0] == 0
        with pdfplumber.open(tmp_path / f"{reader}.pdf") as pdf:
            assert f"The Dave System {heading}" in text_of(*pdf.pages)
    status, _, error = run("export", cases / "v2-character.json", "-o", "x.pdf", "--evening", "players")
    assert (status, "--evening is for one Table" in error) == (2, True)
