"""Installs, uses, updates and uninstalls davegui on Windows: python installer.py SETUP [OLDER_SETUP].

It installs for real, so it refuses to run for a user who has davegui or its data folder already.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import winreg
from pathlib import Path

from desktop import desktop
from smoke import SAMPLE, focus, require, wait_for

from davegui import __version__
from davegui.storage.folders import data_folder

HERE = Path(__file__).resolve().parent
FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "davegui")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "davegui.lnk")
INSTALLED_APP = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\davegui"
JSON = r"Software\Classes\.json"
OPEN_COMMAND = r"Software\Classes\davegui.file\shell\open\command"


def registry(key: str, name: str = "") -> str | None:
    """Return a value from the current user's registry, or None if there is no such value."""
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def traces() -> list[bool]:
    """Return whether there is a program, a Start menu entry, an entry in Settings, and each part of "Open with"."""
    values = (registry(INSTALLED_APP, "DisplayName"), registry(rf"{JSON}\OpenWithProgids", "davegui.file"))
    files = (FOLDER / "davegui.exe", SHORTCUT)
    return [path.exists() for path in files] + [value is not None for value in (*values, registry(OPEN_COMMAND))]


def install(setup: Path) -> int:
    return subprocess.call([setup, "/S"], timeout=600)


def try_first_install(setup: Path) -> None:
    default = registry(JSON)
    require(install(setup) == 0 and all(traces()), f"the install left {traces()}")
    require(registry(JSON) == default, "the install changed the default program for .json files")


def try_running_app(setup: Path, character: Path) -> None:
    """Start the app from the Start menu, use "Open with", and check that no update goes over the running app."""
    os.startfile(SHORTCUT)
    focus("^davegui$")
    command = registry(OPEN_COMMAND).replace("%1", str(character))
    require(subprocess.call(command, timeout=60) == 0, '"Open with" failed')
    focus(" – davegui$")
    require(install(setup) != 0 and (FOLDER / "licences").exists(), "an update went over the running app")
    focus(" – davegui$")
    desktop.press("ctrl+q")
    wait_for((data_folder() / "preferences.json").exists, "the app did not quit")


def try_update(setup: Path) -> None:
    obsolete = FOLDER / "_internal" / "obsolete.dll"
    obsolete.touch()
    wait_for(lambda: install(setup) == 0, "the update failed")  # the app may need a moment more to end
    require(all(traces()) and not obsolete.exists(), "the update did not replace the older version")
    require(registry(INSTALLED_APP, "DisplayVersion") == __version__, "Settings lists another version")
    subprocess.run([sys.executable, HERE / "contents.py", FOLDER], check=True)
    for program in ("davegui.com", "davegui.exe"):
        subprocess.run([sys.executable, HERE / "smoke.py", FOLDER / program], check=True)


def try_uninstall(users_file: Path) -> None:
    subprocess.run(registry(INSTALLED_APP, "QuietUninstallString"), check=True, timeout=600)
    wait_for(lambda: not any(traces()), "the uninstaller left something")  # it goes on in a process of its own
    require(list(FOLDER.iterdir()) == [users_file], f"the uninstaller left {list(FOLDER.iterdir())}")
    require((data_folder() / "preferences.json").exists(), "the data folder was not kept")


if __name__ == "__main__":
    setups = [Path(word).absolute() for word in sys.argv[1:]]
    require(not (FOLDER.exists() or data_folder().exists()), "this user has davegui already")
    try_first_install(setups[-1])
    users_file = Path(shutil.copy(SAMPLE, FOLDER / "saved here by the user.json"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try_running_app(setups[0], Path(shutil.copy(SAMPLE, Path(folder, "Zoë 2.json"))))
    try_update(setups[0])
    try_uninstall(users_file)
    shutil.rmtree(FOLDER)
    shutil.rmtree(data_folder())
    print(f"{setups[0].name} installs, runs, updates and uninstalls")
