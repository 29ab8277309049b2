"""`davegui check` lists a file's rule problems and what is still to do."""

import argparse
import json
from pathlib import Path
from typing import Any

from davegui.cli.input_files import print_error, read
from davegui.rules.building import creation
from davegui.rules.building.review import review
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.installed_settings import InstalledSettings


def _report(character: Character, setting: Setting | None) -> dict[str, Any]:
    """Return what `--json` prints for a character."""
    notes = review(character, setting)
    return {
        "name": character.name,
        "problems": [note.text for note in notes if note.problem],
        "todo": [note.text for note in notes if not note.problem],
        "stat_points_left": creation.points_left(character),
        "energy_max": figures.energy_max(character),
        "energy": figures.energy(character),
        "wounds": character.play.wounds,
        "spark": figures.spark(character),
        "money": figures.money(character),
        "xp_earned": traits(character).xp_earned,
        "xp_left": traits(character).xp_left,
        "qualities_earned": qualities.earned_count(character),
        "rations_per_day": figures.rations_per_day(character),
        "exposure_hours": figures.exposure_hours(character),
        "recovery_days": figures.recovery_days(character),
    }


def run(args: argparse.Namespace) -> int:
    """Check each file. Return 0 if none has problems, 1 if any has, and 2 if any cannot be read."""
    worst, installed = 0, InstalledSettings()
    for path in args.files:
        try:
            value, complaints = read(path, fit=False)
        except FileError as error:
            print_error(error)
            worst = 2
            continue
        worst = max(worst, int(bool(complaints)))
        if isinstance(value, Setting):
            reports: list[dict[str, Any]] = [{"name": value.name, "problems": setting_problems(value), "todo": []}]
        else:
            reports = [
                _report(character, installed.setting_of(character))
                for character in (value.cast if isinstance(value, Table) else [value])
            ]
        for report in reports:
            worst = max(worst, int(bool(report["problems"])))
            print(json.dumps(report) if args.json else _in_words(path, report))
        if not reports and not args.json:
            print(f"{path}: nobody is at this Table yet")
    return worst


def _in_words(path: Path, report: dict[str, Any]) -> str:
    lines = [f"{path}: {report['name'] or 'Unnamed'}: {'breaks the rules' if report['problems'] else 'no problems'}"]
    lines += [f"  Problem: {text}" for text in report["problems"]]
    return "\n".join(lines + [f"  To do: {text}" for text in report["todo"]])
