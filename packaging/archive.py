"""Builds the bundle and packs it for users, in dist/. `python3 run.py bundle` runs this."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from davegui import __version__

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"


def pack() -> Path:
    """Pack the built bundle into this system's kind of archive, and return the archive's path."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = DIST / f"davegui-{__version__}-{system}-{platform.machine().lower()}"
    if system == "windows":
        return Path(shutil.make_archive(str(stem), "zip", DIST, "davegui"))
    if system == "macos":  # zipfile would lose the links that the .app's signature covers
        subprocess.run(["ditto", "-c", "-k", "--keepParent", DIST / "davegui.app", f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    with tarfile.open(f"{stem}.tar.xz", "w:xz") as archive:
        archive.add(DIST / "davegui", "davegui", filter=without_owner)
    return Path(f"{stem}.tar.xz")


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Remove the builder's user and group from a file in the archive."""
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    print("Building the bundle", flush=True)
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, HERE / "davegui.spec"], cwd=HERE.parent):
        sys.exit("PyInstaller could not build the bundle. The cause is above.")
    print("Packing it", flush=True)
    packed = pack()
    print(f"{packed}: {packed.stat().st_size / 1e6:.0f} MB")
