import os

import pytest

from davegui.storage.drafts import Drafts
from davegui.storage.folders import ensure_folder
from tests.builders import star


@pytest.fixture
def crashed(home):
    """The lock of a folder with one draft in it, which version 1 wrote."""
    (ensure_folder(home / "drafts" / "1-1") / "1.json").write_text(
        '{"format": "dave-character", "version": 1, "name": "Mara"}'
    )
    return home / "drafts" / "1-1.lock"


def recovered():
    return [draft.value.name for draft in Drafts().orphans()]


@pytest.mark.parametrize(
    "lock",
    [b"", b"\0" * 40, b"%d\ndavegui\nanother-computer\n0123abcd\nboot\n" % os.getpid()],
    ids=["empty", "zeros", "elsewhere"],
)
def test_a_draft_is_recovered_if_nobody_here_holds_its_lock(crashed, lock):
    crashed.write_bytes(lock)
    assert recovered() == ["Mara"]


def test_a_draft_is_recovered_if_its_lock_cannot_be_taken(crashed):
    (ensure_folder(crashed) / "in the way").touch()
    assert recovered() == ["Mara"]


def test_a_running_apps_drafts_are_left_alone():
    running = Drafts()
    running.keep(1, star(), None)
    assert (recovered(), running.has(1)) == ([], True)
    running.close()
