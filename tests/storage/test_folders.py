import pytest

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder, safe_file_name


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("A/B", "A B"),
        ('"Q"', "Q"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("Conan", "Conan"),
        ("", "Unnamed"),
        ("..", "Unnamed"),
        ("Dr. Who?\n", "Dr. Who"),
        ("Ren\udce9e", "Rene"),
        ("x" * 300, "x" * 120),
        ("x" + "龍" * 300, "x" + "龍" * 39),
    ],
    ids=range(11),
)
def test_any_name_gives_a_valid_file_name(tmp_path, name, stem):
    assert safe_file_name(name, ".json") == f"{stem}.json"
    (tmp_path / safe_file_name(name, ".json")).touch()


def test_the_data_folder_can_be_moved(home, monkeypatch):
    assert ensure_folder(data_folder()) == home
    monkeypatch.delenv("DAVEGUI_HOME")
    assert data_folder().name == "davegui"


def test_a_folder_that_cannot_be_made_says_so(home):
    home.touch()
    with pytest.raises(FileError, match="home"):
        ensure_folder(home / "settings")
