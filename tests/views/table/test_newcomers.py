"""The question that a Table asks when a new member's file was made under other rule numbers."""

import pytest

from davegui.assets import RESOURCES
from davegui.rules.directing.table_setting import new_table
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.table.member_files import OURS, THEIRS


@pytest.mark.parametrize(("answer", "expected"), [(OURS, ("Space", "Credits")), (THEIRS, ("Fantasy", "Crowns"))])
def test_the_question_says_that_the_files_numbers_bring_its_setting(app, answers, answer, expected):
    app.open(new_table(InstalledSettings().get("space")))
    answers.next = [answer]
    app.drop(RESOURCES / "samples" / "fantasy.json")
    assert answers.asked[-1].endswith("the Table's Setting changes from Space to Fantasy.")
    assert (app.value.setting, app.value.cast[0].rules.currency) == expected
