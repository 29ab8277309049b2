"""Nothing that is made for players holds the Director's notes or the name of a hidden entry."""

import json
import zipfile
from io import BytesIO

import pypdfium2
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from davegui.pictures import PortraitReader
from davegui.rules.basics.effects import Ability, Choice, Grants, Requires
from davegui.rules.basics.entries import Boon, Concept, Gear, Quality, Secret, Species
from davegui.rules.basics.values import Value, append_at
from davegui.rules.building import creation
from davegui.rules.building.setting_updates import update_from_setting
from davegui.rules.character.build import Build, Purchase, Spares, with_build
from davegui.rules.character.traits import missing_requirement, traits
from davegui.rules.directing.table import edit_members
from davegui.rules.exchange import at_table
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.hidden_entries import changed_for_players, players_copy
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import CATEGORIES, find_entry
from davegui.sheet.content.fighter import fighter_text
from davegui.storage.formats import decode, encode, load
from tests.builders import DEFAULT, entry, quality, star, sword, table_of
from tests.sheet.printed import noise

MARK = "Zanzibar"


def marked(value):
    """Return the value with the marker in every field for the Director's notes, however deep."""
    if isinstance(value, tuple):
        return tuple(map(marked, value))
    if not isinstance(value, Value):
        return value
    names = value.__struct_fields__
    return replace(
        value, **{name: MARK if name == "directors_notes" else marked(getattr(value, name)) for name in names}
    )


def words_in(path):
    """Return all the text that can be got out of an exported file, as bytes."""
    data = path.read_bytes()
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return b"".join(map(book.read, book.namelist()))
    if path.suffix == ".pdf":
        pages = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
        return data + pages.encode() + b"".join(each[0] for each in PdfReader(BytesIO(data)).attachments.values())
    return data


def setting_with_secrets():
    hidden = {category: kind(f"{MARK} {category}", directors_only=True) for category, kind in CATEGORIES.items()}
    names = {category: each.name for category, each in hidden.items()}
    effects = (Requires(names["boons"]), Ability(f"Wakes {names['gear']}.", condition=names["conditions"]))
    build = Build(species=hidden["species"], boons=(hidden["boons"], Boon("Cry", effects=effects)))
    public = [
        ("boons", Boon("Reed Whisper", f"Beware {names['edges']}!", effects=effects, tags=(names["species"],))),
        ("species", Species("Fenfolk", effects=(Grants(names["edges"]),))),
        ("secrets", Secret("Undertow", craft=names["crafts"])),
        ("qualities", Quality("Slayer", effects=(Choice(options=(names["species"],)),))),
        ("concepts", Concept("Heir", boons=(names["boons"],), edges=(names["edges"],), gear=(names["gear"],))),
        ("creatures", Creature("Heron", directors_only=False, build=build)),
    ]
    setting = replace(DEFAULT, id="marsh", name="Marsh", house_rules=f"Nobody may take {names['boons']}.")
    for category, each in (*hidden.items(), *public):
        setting = append_at(setting, (category,), each)
    return decode(encode(marked(setting)))


def table_with_secrets():
    gear = (sword(quality("Glow")),)
    bought = (Purchase(7, boon=entry("Doctor")),)
    pet = star(id="pet", name="Soot", rank="co-star", gear=gear)
    hero = star(id="mara", xp=40, gear=gear, purchases=bought, spares=Spares(gear=gear), companions=(pet,))
    table = at_table.add_newcomer(replace(table_of(star(name=MARK, directors=True)), notes=MARK), hero, "")

    def edit(member):
        member = append_at(member, ("companions",), replace(pet, id="horse", name="Ash"))
        return marked(
            with_build(append_at(member, ("build", "gear"), Gear("Key", item_id="k")), species=entry("Human"))
        )

    return edit_members(table, [2], edit)


@pytest.mark.parametrize("name", ["book.pdf", "book.md", "lists.xlsx"])
def test_a_settings_exports(run, tmp_path, name):
    (tmp_path / "marsh.json").write_bytes(encode(setting_with_secrets()))
    status, out, _ = run("export", "marsh.json", "-o", name)
    assert (status, "Boon Reed Whisper stays locked" in out) == (0, True)
    assert run("export", "marsh.json", "-o", f"all {name}", "--director")[0] == 0
    assert [MARK.encode() in words_in(tmp_path / file) for file in (name, f"all {name}")] == [False, True]


def test_the_players_copy_of_a_setting_and_a_character_who_is_made_in_the_directors():
    setting = setting_with_secrets()
    character = creation.choose_species(star(permission=True), setting, find_entry(setting, "species", "Fenfolk"))
    character = creation.take(character, "boons", find_entry(setting, "boons", "Reed Whisper"))
    for value in (players_copy(setting, DEFAULT), character, update_from_setting(character, setting)):
        assert MARK.encode() not in encode(value)


@pytest.mark.parametrize("options", ["a.pdf", "a.pdf --layout cards", "a.pdf --layout compact", "a.md", "a.md --short"])
def test_the_players_handout(run, tmp_path, options):
    (tmp_path / "table.json").write_bytes(encode(table_with_secrets()))
    assert run("export", "table.json", "--players", "-o", *options.split())[0] == 0
    words = words_in(tmp_path / options.split()[0])
    assert (b"Mara" in words, MARK.encode() in words) == (True, False)


def test_a_returned_copy_and_a_fillable_sheet(run, tmp_path):
    table = table_with_secrets()
    _, copy = at_table.return_copy(table, table.cast[1])
    assert (len(copy.exchange.changes), MARK.encode() in encode(copy)) == (3, False)
    (tmp_path / "mara.json").write_bytes(encode(table.cast[1]))
    assert run("export", "mara.json", "--fillable", "-o", "a.pdf")[0] == 0
    assert MARK.encode() not in words_in(tmp_path / "a.pdf")


def test_what_needs_a_hidden_entry_stays_locked_until_the_director_gives_that(cases):
    setting = load(cases / "hidden-names.json")
    public = decode(encode(players_copy(setting, DEFAULT)))
    assert (b"Drowned" in encode(public), setting_problems(public)) == (False, [])
    whisper = find_entry(public, "boons", "Reed Whisper")
    owners = (star(), star(boons=(Boon("Drowned Crown", stat="presence"),)))
    assert [missing_requirement(traits(each), whisper) for each in owners] == [
        "something that only the Director can give",
        "",
    ]
    assert changed_for_players(setting) == [
        "Boon Reed Whisper stays locked, but does not say what it needs.",
        "Species Fenfolk leaves out a hidden entry.",
    ]


def test_the_directors_page_for_an_encounter_has_a_foes_private_notes():
    assert fighter_text(star(directors=True, directors_notes=MARK)).directors_notes == MARK


def test_lines_that_the_player_never_saw_move_to_the_directors_notes(cases):
    (ada,) = load(cases / "handout-notes.json").cast
    assert (ada.notes, ada.directors_notes) == ("Owes Tam a boat.", "Her brother is the masked ferryman.")


def test_a_companions_old_notes_move_to_the_directors_notes_unless_the_player_has_had_them(cases):
    (mara,) = load(cases / "v2-companion-notes.json").cast
    assert [(each.notes, each.directors_notes) for each in mara.companions] == [("Likes fish.", ""), ("", "A spy.")]


def test_the_notes_of_the_directors_own_characters_stay_where_they_are():
    cast = [{"name": "Troll", "rank": "co-star", "notes": "Swings first."}]
    (troll,) = decode(json.dumps({"format": "dave-table", "version": 2, "cast": cast}).encode()).cast
    assert (troll.notes, troll.directors_notes) == ("Swings first.", "")


def test_only_jpeg_and_png_are_decoded_inside_a_file(qapp):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'
    assert [PortraitReader(picture).read().isNull() for picture in (noise(9, 9), drawing)] == [False, True]
