"""Files as people make them."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Boon, Species
from davegui.rules.basics.ids import id_from_name
from davegui.rules.building import companions, setting_updates
from davegui.rules.building.review import review
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.setting.setting import find_entry
from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.formats import MAX_FILE_BYTES, decode, encode, load
from davegui.storage.installed_settings import InstalledSettings
from tests.builders import DEFAULT, RULES, boon, quality, star, todo


def own(kind, name, text=""):
    return kind(name, text, id=id_from_name(name))


def typed(kind="character", **keys):
    return json.dumps({"format": f"dave-{kind}", **keys}).encode()


@pytest.fixture
def clean(cases):
    return (cases / "typed-by-hand.json").read_text(encoding="utf-8").replace("Mara", "Żaneta")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_notepads_encodings_and_line_ends(clean, encoding):
    assert decode(clean.replace("\n", "\r\n").encode(encoding)) == decode(clean.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"vigor"', '"Vigor"'),
        ('"star"', '" Star"'),
        ('"star"', '"ｓｔａｒ"'),
        ('"stats"', '" STATS "'),
        ('"format": "dave-character"', '"Format ": "Dave Character"'),
        (": 3", ': " 3"'),
        (": 43", ": 43.0"),
        ('"version": 1', '"Version": "1"'),
        ('"version": 1', '"player": null'),
        ('{"name": "Glow"}', '" glow"'),
    ],
)
def test_loose_spelling_gives_the_same_character(clean, old, new):
    assert old in clean
    assert decode(clean.replace(old, new).encode()) == decode(clean.encode())


BROKEN = [
    (b"", "the file is empty"),
    (b"\xef\xbb\xbf \r\n", "the file is empty"),
    (b"\0" * 4096, "only zero bytes"),
    (b"\0" * 4097, "only zero bytes"),
    (b'{"format": "dave-character",\n "name": "Ma', "at line 2, column 10: the file stops short"),
    (b'{"format": "dave-character",\n', "the file stops short"),
    (b'{"format": "dave-character"\n "name": ""}', "at line 2, column 2: a comma or a closing bracket is missing"),
    (b'{"boons": ["A",\n]}', "comma before"),
    (b"{name: 1}", 'found "name: 1}"'),
    (b'{"name": "Ren\xe9e"}', "at byte 13: not UTF-8"),
    (b'{"name": "left-pad"}', 'not a davegui file: it has no "format"'),
    (b"[1, 2]", "not a davegui file"),
    (b'{"format": "gcs"}', 'its "format" is "gcs"'),
    (typed(version=4, wings=True), "newer davegui (file version 4); update the app"),
    (typed(version=0), "at version: expected a whole number"),
    (typed(stats={"vigour": 3}), 'at stats: the key "vigour" is not known; did you mean "vigor"?'),
    (typed(stats={"vigor": 9}), "at stats > vigor: expected a whole number from 1 to 5, found 9"),
    (typed(stats={"vigor": 2.5}), "found 2.5"),
    (typed(stats={"vigor": True}), "found true"),
    (typed(stats={"vigor": 2, "Vigor": 3}), 'at stats: the key "vigor" is given twice'),
    (b'{"format": "dave-character", "stats": {"vigor": 2, "vigor": 3}}', 'at stats: the key "vigor" is given twice'),
    (typed(rank="hero"), 'at rank: expected one of star, co-star, extra; found "hero"'),
    (typed(permission="maybe"), "at permission: expected true or false"),
    (typed(boons="Scrapper"), "at boons: expected a list"),
    (typed(awards=[{"xp": "1.000"}]), 'found "1.000"'),
    (typed(awards=[{"xp": float("nan")}]), "at awards > entry 1 > xp"),
    (typed(awards=[{"xp": 1e300}]), "at awards > entry 1 > xp"),
    (b'{"version": ' + b"9" * 100_000 + b"}", "thousands of digits"),
    (b"[" * 1_000_000, "nested far deeper"),
    (typed(name="\ud83d"), "at name: the text holds half of a character"),
    (typed(portrait="me.png"), "at portrait: the picture is not in base64"),
    (typed("setting", boons=[{"name": "Fly", "effects": [{"type": "wings"}]}]), 'entry 1 ("Fly") > effects > entry 1'),
    (typed("setting", rules={"quality_xp": 0}), "at rules > quality_xp"),
    (typed("table", cast={}), "at cast: expected a list"),
    (typed("table", cast=[{}, {"name": "Orr", "stats": {"vigor": 0}}]), 'at cast > entry 2 ("Orr") > stats > vigor'),
    (typed("table", cast=[{"rules": {"spark_pool": 9}}]), "a Table has one set for all"),
    (typed("table", cast=[{"portrait_number": 1}]), "the Table has 0 portraits"),
]


@pytest.mark.parametrize(("data", "message"), BROKEN, ids=range(len(BROKEN)))
def test_a_broken_file_gets_its_name_the_place_and_the_cause(tmp_path, data, message):
    path = tmp_path / "broken.json"
    path.write_bytes(data)
    with pytest.raises(FileError) as caught:
        load(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert message in str(caught.value)
    assert "\n" not in str(caught.value)
    assert not str(caught.value).endswith("?.")


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, cause in (("gone.json", "No such file"), (".", "directory|denied"), ("huge.json", "over 64 MB")):
        with pytest.raises(FileError, match=cause):
            load(tmp_path / name)


def test_a_file_cut_off_anywhere_is_refused(clean):
    data = clean.encode().rstrip()
    for length in range(len(data)):
        with pytest.raises(InvalidContent):
            decode(data[:length])


def places(raw):
    for name, value in list(raw.items() if isinstance(raw, dict) else enumerate(raw)):
        yield raw, name
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("kind", ["character", "setting", "table"])
def test_any_wrong_value_is_refused_with_its_place_or_read_and_saved(cases, kind):
    rng, raw = Random(1), json.loads((cases / f"v1-{kind}.json").read_bytes())
    everywhere = list(places(raw))
    for holder, name in rng.choices(everywhere, k=150):
        kept, holder[name] = holder[name], rng.choice([None, True, -1, 1e99, "x", "", [], [[]], {}, {"name": []}])
        try:
            value = decode(json.dumps(raw).encode())
        except InvalidContent as error:
            assert error.place or name == "format"
        else:
            assert decode(encode(value)) == value
        holder[name] = kept


def test_every_key_but_the_format_has_a_default():
    character = decode(typed())
    assert (character.rules, character.build.species.name) == (RULES, "Human")
    assert (RULES.trademark_items, RULES.survival, RULES.contamination) == (True, False, False)
    assert decode(typed(rules={"survival": "on"})).rules == replace(RULES, survival=True)
    assert (decode(typed("table")).cast, decode(typed("setting")).boons) == ((), DEFAULT.boons)


def test_an_entry_with_no_definition_takes_the_default_settings():
    boons = ["scrapper", {"name": "Scrapper", "text": "Mine"}, "Unheard of"]
    character = decode(typed(boons=boons, gear=[{"qualities": [{"name": "Bane", "choice": "Rats"}]}]))
    assert character.build.boons == (boon("Scrapper"), own(Boon, "Scrapper", "Mine"), own(Boon, "Unheard of"))
    assert character.build.gear[0].qualities == (quality("Bane", "Rats"),)


def test_a_typed_species_brings_its_gifts():
    character = decode(typed(species={"name": "Owl", "effects": [{"type": "grants", "name": "Perceptive"}]}))
    assert character.build.species_boons == (boon("Perceptive"),)


def test_a_character_that_names_a_setting_is_offered_its_definitions():
    fantasy = InstalledSettings().get("fantasy")
    species = next(each for each in fantasy.species if each.name == "Changeling")
    assert "Choose a Species." in todo(decode(typed(setting="Fantasy")))
    character = decode(typed(setting="Fantasy", species=species.name))
    assert (character.build.species, character.rules) == (own(Species, "Changeling"), RULES)
    assert pending_updates(character, fantasy)
    assert setting_updates.update_from_setting(character, fantasy).build.species == species


def test_a_member_is_in_its_tables_setting_and_may_be_a_pasted_character(clean):
    pasted = decode(clean.encode())
    friday = decode(typed("table", setting="Space", cast=[{}, json.loads(encode(pasted))]))
    assert friday.cast[0].setting == "Space"
    assert review(friday.cast[1]) == review(pasted)


@pytest.mark.parametrize(("name", "value"), [("text", "Reworded"), ("stat", "agility"), ("effects", ())])
def test_a_settings_entry_changes_only_the_keys_that_it_gives(name, value):
    setting = decode(typed("setting", boons=[{"name": "Scrapper", name: value}]))
    assert find_entry(setting, "boons", "Scrapper") == replace(boon("Scrapper"), source="own", **{name: value})
    assert len(setting.boons) == len(DEFAULT.boons)


def test_a_setting_that_stands_alone_has_only_what_it_lists():
    boons = ["Scrapper", {"name": "Bruiser", "text": "Mine"}]
    setting = decode(typed("setting", boons=boons, **{"Builds on default": "no"}))
    assert setting.boons == (boon("Scrapper"), own(Boon, "Bruiser", "Mine"))
    assert (setting.edges, setting.languages, setting.rules) == ((), (), RULES)


def test_a_companion_that_is_typed_by_hand_is_in_its_owners_campaign():
    campaign = {"setting": "Sky", "setting_id": "sky", "rules": {"speed": 25}}
    alone = decode(typed(**campaign, play={"hours": 9}, companions=[{"name": "Rex"}, {"setting": "Space"}]))
    [member] = decode(typed("table", **campaign, cast=[{"companions": [{"name": "Rex"}]}])).cast
    for rex in (alone.companions[0], member.companions[0]):
        assert (rex.rank, rex.setting, rex.setting_id, rex.rules.speed) == ("co-star", "Sky", "sky", 25)
    assert (alone.companions[0].play.hours, alone.companions[1].setting_id) == (9, "")


def test_two_companions_of_one_name_are_edited_apart():
    character = decode(typed(companions=[{"name": "Horse", "notes": "Bay."}, {"name": "Horse", "notes": "Grey."}]))
    bay = character.companions[0]
    character = companions.put(character, bay.identity, replace(bay, name="Dobbin"))
    assert [(each.name, each.notes) for each in character.companions] == [("Dobbin", "Bay."), ("Horse", "Grey.")]


def test_a_fault_in_a_companion_has_its_place():
    with pytest.raises(InvalidContent, match=r'companions > entry 1 \("Rex"\): a companion cannot have'):
        decode(typed(companions=[{"name": "Rex", "companions": [{}]}]))


def test_a_file_that_is_read_twice_shares_its_build_so_that_cached_figures_are_found_at_once():
    lines = tuple(JournalLine(text=str(number)) for number in range(5000))
    data = encode(replace(star(name="Twice"), journal=Journal((Chapter(lines=lines),))))
    assert decode(data).build is decode(data).build


def test_what_a_file_repeats_is_held_in_memory_once():
    rope = {"name": "Strong rope", "text": "Thirty feet."}
    cast = [{"name": name, "concept": "Mountain guide", "boons": [rope], "languages": [name]} for name in ("Al", "Bo")]
    first, second = decode(typed("table", version=3, cast=cast)).cast
    assert first.build != second.build
    assert (first.concept is second.concept, first.build.boons[0] is second.build.boons[0]) == (True, True)
