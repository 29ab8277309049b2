"""Players' files coming to a Table. Whatever they would change is shown first."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.numbers import changed_numbers
from davegui.rules.character.character import Character
from davegui.rules.directing import table
from davegui.rules.directing.losses import losses
from davegui.rules.directing.table import Table
from davegui.storage.errors import FileError
from davegui.storage.formats import load
from davegui.views.files import dialogs, files, filled_sheets

OURS = "Use the Table's"
THEIRS = "Give the Table theirs"


def _characters(parent: QWidget, session: Session, paths: list[Path]) -> list[Character]:
    """A Table or Setting among them opens in a tab of its own."""
    found = []
    for path in paths:
        try:
            value = filled_sheets.read_sheet(parent, path) if dialogs.is_sheet(path) else load(path)
            if isinstance(value, Character):
                found.append(value)
            else:
                files.open_file(parent, session, path)
        except FileError as error:
            dialogs.complain(parent, "added", error)
    return found


def bring_in(parent: QWidget, session: Session, doc: Source[Table], paths: list[Path]) -> int:
    """How many joined."""
    newcomers, rules = _characters(parent, session, paths), doc.value.rules
    strangers = [c for c in newcomers if c.rules != rules]
    answer = OURS
    if strangers:
        lines = [f"{c.title} — {line}" for c in strangers for line in changed_numbers(c.rules, rules)]
        answers = (OURS, THEIRS) if len({c.rules for c in newcomers}) == 1 else (OURS,)
        answer = dialogs.ask(parent, "A Table has one set of rule numbers. Under this Table's:", lines, *answers)
    if not (answer and newcomers):
        return 0

    def add(t: Table) -> Table:
        if answer == THEIRS:
            t = table.set_rules(
                replace(t, setting=strangers[0].setting, setting_id=strangers[0].setting_id), strangers[0].rules
            )
        return table.add(t, newcomers)

    doc.apply("Add to the cast", add)
    return len(newcomers)


def replace_member(parent: QWidget, session: Session, doc: Source[Table], old: Character) -> None:
    paths = dialogs.ask_files(parent, "Choose the newer file", session.preferences.recent, many=False)
    for new in _characters(parent, session, paths):
        lines = losses(old, replace(new, rules=old.rules))
        lines += [
            f"For the newcomer, under this Table's rules: {line}" for line in changed_numbers(new.rules, old.rules)
        ]
        if dialogs.ask(parent, f"Replace {old.title} with this file?", lines or ["Nothing would be lost."], "Replace"):
            doc.apply(f"Replace {old.title}", lambda t, new=new: table.swap(t, old.seat, new))  # type: ignore[misc]
