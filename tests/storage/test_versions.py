from davegui.storage.versions import KEPT, versions, write_versioned


def test_the_last_few_saves_are_kept_newest_first_without_repeats(tmp_path, home):
    path = tmp_path / "mara.json"
    for number in (*range(KEPT + 3), KEPT + 2):
        write_versioned(path, b"%d" % number)
    assert [int(version.read_bytes()) for version in versions(path)] == list(range(KEPT + 2, 2, -1))
    assert all(version.is_relative_to(home) for version in versions(path))
    assert versions(tmp_path / "elsewhere" / "mara.json") == []


def test_a_save_does_not_depend_on_the_data_folder(tmp_path, home):
    home.write_text("a file, where the folder should be")
    write_versioned(tmp_path / "mara.json", b"saved")
    assert (tmp_path / "mara.json").read_bytes() == b"saved"
