import json
from operator import attrgetter

import pytest

from davegui.storage.folders import ensure_folder
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings, settings_folder


def install(file, **keys):
    (ensure_folder(settings_folder()) / file).write_text(json.dumps({"format": "dave-setting", **keys}))


def test_five_settings_ship():
    settings = InstalledSettings()
    assert [settings.get(name).name for name in settings.names()] == [
        "Default",
        "Fantasy",
        "Space",
        "Wasteland",
        "Zombie Fever",
    ]
    assert (settings.get("Western"), settings.broken) == (None, [])


def test_a_broken_setting_is_reported_and_the_others_load():
    install("a.json", name="Bad", boons=[{"name": "Fly", "stat": "wings"}])
    install("b.json", name="Western")
    install("c.json", name="western")
    install("d.json", format="dave-table")
    settings = InstalledSettings()
    assert settings.names()[5:] == ["Western"]
    assert [(error.path.name, error.cause[:36]) for error in settings.broken] == [
        ("a.json", 'at boons > entry 1 ("Fly") > stat: e'),
        ("c.json", "b.json already holds a Setting calle"),
        ("d.json", "this is a Table file, not a Setting"),
    ]


def test_an_installed_setting_hides_a_shipped_one_once_it_is_seen():
    settings = InstalledSettings()
    shipped = settings.get("space")
    install("mine.json", name="SPACE", text="Mine")
    assert settings.get("space") is shipped
    settings.forget()
    assert (settings.get("space").text, len(settings.names())) == ("Mine", 5)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_a_cover_looks_like_the_whole_setting(name):
    settings, shown = InstalledSettings(), attrgetter("id", "name", "art", "text", "look")
    assert shown(settings.cover(name)) == shown(settings.get(name))


def test_only_the_cover_of_a_shipped_setting_is_without_its_lists():
    install("mine.json", name="Space", text="Mine")
    settings = InstalledSettings()
    assert (settings.cover("Fantasy").boons, settings.cover("Western")) == ((), None)
    assert (settings.cover("Space").text, settings.cover("Space")) == ("Mine", settings.get("Space"))
