import zlib

import pytest

from davegui.storage.errors import FileError
from davegui.storage.folders import ensure_folder
from davegui.storage.formats import encode, load
from davegui.storage.saved_versions import MAX_VERSIONS, last_good, saved_versions, write_versioned
from tests.builders import star


def save(path, character, **keys):
    write_versioned(path, encode(character), character.identity, **keys)


def names(path, identity=""):
    return [load(version.file).name for version in saved_versions(path, identity)]


def test_the_last_few_saves_are_kept_newest_first_without_repeats(tmp_path, home):
    path = tmp_path / "mara.json"
    for number in (*range(MAX_VERSIONS + 3), MAX_VERSIONS + 2):
        save(path, star(name=str(number), id="mara"))
    assert names(path) == [str(number) for number in range(MAX_VERSIONS + 2, 2, -1)]
    assert all(version.file.is_relative_to(home) for version in saved_versions(path))
    assert saved_versions(tmp_path / "elsewhere" / "mara.json", "another") == []


def test_versions_follow_a_file_that_is_moved_and_its_character_renamed(tmp_path):
    save(tmp_path / "a.json", star(name="First", id="mara"))
    save(tmp_path / "other.json", star(name="First", id="namesake"))
    (tmp_path / "a.json").rename(tmp_path / "b.json")
    save(tmp_path / "b.json", star(name="Second", id="mara"))
    assert names(tmp_path / "b.json", "mara")[:2] == ["Second", "First"]
    assert {load(version.file).id for version in saved_versions(tmp_path / "b.json", "mara")} == {"mara"}


def test_versions_that_the_first_release_kept_are_found_by_path_and_by_name(tmp_path, home, cases):
    path = tmp_path / "zaneta.json"
    folder = ensure_folder(home / "versions" / f"zaneta {zlib.crc32(bytes(path)):08x}")
    (folder / "1790000000000000000.json").write_bytes((cases / "v1-character.json").read_bytes())
    character = load(cases / "v1-character.json")
    for found in (saved_versions(tmp_path / "moved.json", character.identity), saved_versions(path)):
        assert [(version.saved_at, load(version.file)) for version in found] == [(1_790_000_000, character)]


def test_the_last_good_version_is_found_past_damaged_ones_and_after_a_move(tmp_path):
    path, character = tmp_path / "mara.json", star(id="mara")
    save(path, character)
    write_versioned(path, b"{damaged", "mara")
    assert last_good(path, b"")[1] == character
    assert last_good(tmp_path / "moved.json", encode(character)[:150])[1] == character
    assert last_good(tmp_path / "moved.json", b"") is None


def test_a_save_does_not_depend_on_the_data_folder_unless_it_promised_to_keep_a_version(tmp_path, home):
    home.write_text("a file, where the folder should be")
    path = tmp_path / "mara.json"
    for name in ("First", "Second"):
        save(path, star(name=name))
    with pytest.raises(FileError, match="could not be kept"):
        save(path, star(name="Third"), must_keep=True)
    assert load(path).name == "Second"
