import pytest
from msgspec.structs import replace

from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import encode
from tests.builders import DEFAULT, star, table_of
from tests.views.driver import Driver

KINDS = {
    "character": star(id="one"),
    "table": replace(table_of(star()), id="one"),
    "setting": replace(new_setting(DEFAULT), id="one"),
}


@pytest.fixture(params=KINDS)
def file(request, tmp_path):
    path = tmp_path / "work.json"
    path.write_bytes(encode(KINDS[request.param]))
    return path


@pytest.fixture(autouse=True)
def past_the_first_page(monkeypatch):
    """A Setting that is opened from a file is renamed after a click on Edit."""
    rename = Driver.rename

    def edit_and_rename(app, name):
        if cover := getattr(app.view, "cover", None):
            app.click(cover.ui.edit)
        rename(app, name)

    monkeypatch.setattr(Driver, "rename", edit_and_rename)
