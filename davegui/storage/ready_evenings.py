"""The ready evenings, which are ordinary Table files that ship with the app. Each shipped Setting has one."""

from pathlib import Path

from davegui.assets import RESOURCES
from davegui.rules.setting.setting import Setting

EVENINGS_FOLDER = RESOURCES / "evenings"


def evening_path(setting: Setting) -> Path | None:
    """Return the file of the Setting's ready evening, or None if the Setting has none."""
    return next((path for path in EVENINGS_FOLDER.glob("*.json") if setting.id == f"davegui-{path.stem}"), None)
