"""Imports a file or pasted text into a Setting, for the tests of importing."""

from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import Setting
from davegui.storage.importing.preview import imported, preview
from davegui.storage.importing.prose import with_outline
from davegui.storage.importing.sources import from_file, from_text
from tests.builders import DEFAULT, RULES

EMPTY = Setting(name="Empty", builds_on_default=False, rules=RULES)
USUAL = new_setting(DEFAULT)
YES = {}


def answered(source, answers=(), setting=EMPTY):
    """Return what is found in a file or in pasted text, with each question answered in turn.

    An answer is the start of a choice's label, the number that a coin is worth, or the roles of lines of prose by their
    numbers. `YES` accepts the entries in prose as they were found.
    """
    found = from_text(source) if isinstance(source, str) else from_file(source)
    for answer in answers:
        line = preview(setting, found)[0]
        assert line.question, f"nothing was asked that {answer!r} could answer"
        if line.question.coin:
            found = found._replace(coins={**found.coins, line.question.coin: answer})
        elif outline := line.question.outline:
            assert isinstance(answer, dict), f"{answer!r} does not answer {outline.open_doubts}"
            found = with_outline(found, line.at[0], outline._replace(corrections=answer, is_accepted=True))
        else:
            choice = next(each for each in line.question.choices if each.label.startswith(answer))
            found = found.with_listing(line.at[0], choice.listing)
    return found


def lines_of(source, setting=EMPTY, answers=()):
    """Return the import preview's lines for a file's path, or for a string of pasted text."""
    return preview(setting, answered(source, answers, setting))


def said(source, outcome, setting=EMPTY, answers=()):
    """Return the message of each preview line that has this outcome."""
    return [line.says for line in lines_of(source, setting, answers) if line.outcome == outcome]


def read(source, setting=EMPTY, answers=()):
    """Return the Setting with the source imported into it, and assert that no fault or question is left."""
    lines = lines_of(source, setting, answers)
    assert [line.says for line in lines if line.outcome in ("fault", "question")] == []
    return imported(setting, lines)
