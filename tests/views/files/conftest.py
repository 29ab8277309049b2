"""Fixtures for the tests of opening and saving files."""

import pytest
from msgspec.structs import replace

from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import encode
from tests.builders import DEFAULT, star, table_of

KINDS = {
    "character": star(id="one"),
    "table": replace(table_of(star()), id="one"),
    "setting": replace(new_setting(DEFAULT), id="one"),
}


@pytest.fixture(params=KINDS)
def file(request, tmp_path):
    """Return the path of a saved file. A test that uses this runs for a character, a Table and a Setting."""
    path = tmp_path / "work.json"
    path.write_bytes(encode(KINDS[request.param]))
    return path
