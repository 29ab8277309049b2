"""Builds the bundle and packs it for users, in dist/. `python3 run.py bundle` runs this."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from davegui import __version__

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"
WORK = HERE.parent / "build" / "davegui"  # PyInstaller's work folder, where davegui.spec leaves the icon
DISK_IMAGE_TRIES = 5


def windows_installer(machine: str) -> Path:
    """Pack the bundle into an installer, and return the installer's path."""
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # NSIS does not add itself to the PATH
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual_folder)
    if not makensis:
        sys.exit(f"The bundle is in {DIST / 'davegui'}, but its installer needs NSIS: run `winget install NSIS.NSIS`.")
    target = DIST / f"davegui-{__version__}-windows-{machine}-setup.exe"
    values = {"VERSION": __version__, "BUNDLE": DIST / "davegui", "ICON": WORK / "davegui.ico", "OUTPUT": target}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, HERE / "windows" / "installer.nsi"], check=True)
    return target


def macos_disk_image(machine: str) -> Path:
    """Pack the app into a disk image, beside a link to Applications to drag it to, and return the image's path."""
    target = DIST / f"davegui-{__version__}-macos-{machine}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        contents = Path(folder, "davegui")
        # ditto keeps the links and attributes that the app's signature covers.
        subprocess.run(["ditto", DIST / "davegui.app", contents / "davegui.app"], check=True)
        (contents / "Applications").symlink_to("/Applications")
        options = ["-ov", "-volname", "davegui", "-fs", "HFS+", "-format", "ULMO", "-srcfolder", contents]
        for _ in range(DISK_IMAGE_TRIES):  # on GitHub's Macs, hdiutil often fails with "Resource busy"
            if subprocess.call(["hdiutil", "create", *options, target]) == 0:
                return target
            time.sleep(10)
    sys.exit("hdiutil could not make the disk image. The cause is above.")


def linux_archive(machine: str) -> Path:
    """Pack the bundle into a compressed archive, and return the archive's path."""
    target = DIST / f"davegui-{__version__}-linux-{machine}.tar.xz"
    with tarfile.open(target, "w:xz") as archive:
        archive.add(DIST / "davegui", "davegui", filter=without_owner)
    return target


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
    pack = {"win32": windows_installer, "darwin": macos_disk_image, "linux": linux_archive}[sys.platform]
    packed = pack(platform.machine().lower())
    print(f"{packed}: {packed.stat().st_size / 1e6:.0f} MB")
