import json

from davegui.storage.folders import ensure_folder
from davegui.storage.installed_settings import InstalledSettings, settings_folder


def install(file, **keys):
    (ensure_folder(settings_folder()) / file).write_text(json.dumps({"format": "dave-setting", **keys}))


def test_five_settings_ship():
    library = InstalledSettings()
    assert [library.get(name).name for name in library.names()] == [
        "Default",
        "Fantasy",
        "Space",
        "Wasteland",
        "Zombie Fever",
    ]
    assert (library.get("Western"), library.broken) == (None, [])


def test_a_broken_setting_is_reported_and_the_others_load():
    install("a.json", name="Bad", boons=[{"name": "Fly", "stat": "wings"}])
    install("b.json", name="Western")
    install("c.json", name="western")
    install("d.json", format="dave-table")
    library = InstalledSettings()
    assert library.names()[5:] == ["Western"]
    assert [(error.path.name, error.cause[:36]) for error in library.broken] == [
        ("a.json", 'at boons > entry 1 ("Fly") > stat: e'),
        ("c.json", "b.json already holds a Setting calle"),
        ("d.json", "this is a Table file, not a Setting"),
    ]


def test_an_installed_setting_hides_a_shipped_one_once_it_is_seen():
    library = InstalledSettings()
    shipped = library.get("space")
    install("mine.json", name="SPACE", text="Mine")
    assert library.get("space") is shipped
    library.forget()
    assert (library.get("space").text, len(library.names())) == ("Mine", 5)
