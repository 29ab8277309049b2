"""Sets davegui up in this folder, then runs it. On Windows, write `py` for `python3`.

python3 run.py [ARGS]              open the window, or run a davegui command
python3 run.py test [PYTEST ARGS]  run the tests on all cores (-n 0 for one); they need no display
python3 run.py bundle              build this system's download for players, in dist/
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

VERSION = f"{sys.version_info[0]}.{sys.version_info[1]}"
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"run.py: davegui needs Python 3.11 or newer, and this is {VERSION}. See https://www.python.org/downloads/"
    )

NEWEST = (3, 15)  # the newest Python that PySide6 is known to have wheels for
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "davegui-installed.txt"
PINS = ROOT / "packaging" / "constraints.txt"

# What Qt loads from a Linux system, and the Debian package of each: first to draw at all, then to open a window.
DRAWING_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW_LIBRARIES = DRAWING_LIBRARIES | {
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libcups.so.2": "libcups2",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def say(text: str) -> None:
    """Print a set-up message on standard error, which leaves standard output to commands such as `check --json`."""
    print(f"run.py: {text}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Run the command with its output on standard error, and return whether it succeeded."""
    return subprocess.call(command, stdout=sys.stderr) == 0


def succeeds_quietly(*command: str | Path) -> bool:
    """Run the command with its output hidden, and return whether it exists and succeeded."""
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_from_system(libraries: dict[str, str], bundling: bool) -> dict[str, str]:
    """Return what this Linux system lacks, each with the Debian package that provides it."""
    missing = {library: package for library, package in libraries.items() if not can_load(library)}
    if sys.base_prefix == "/usr":  # Debian packs these parts of its own Python separately
        if not importlib.util.find_spec("ensurepip"):
            missing["Python's venv"] = f"python{VERSION}-venv"
        if bundling and not can_load(shared := sysconfig.get_config_var("INSTSONAME")):
            missing[shared] = f"libpython{VERSION}"
    if bundling and not shutil.which("objdump"):
        missing["objdump"] = "binutils"
    return missing


def current_package_name(name: str) -> str:
    """Return the package's name on this system. Ubuntu 24.04 and Debian 13 added "t64" to some libraries' names."""
    renamed = f"{name}t64"
    return renamed if succeeds_quietly("apt-cache", "show", renamed) else name


def install_on_system(missing: dict[str, str]) -> None:
    """Install the missing packages with apt-get. A failure only warns, because the command may not need them."""
    if not shutil.which("apt-get"):
        say(f"this system lacks {', '.join(missing)}. Install them with its package manager.")
        return
    packages = list(missing.values())
    sudo = ["sudo"] if os.geteuid() else []
    if not sudo or shutil.which("sudo"):
        say(f"installing system packages with {' '.join([*sudo, 'apt-get'])}: {' '.join(packages)}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
        if not sudo or succeeds("sudo", "true"):
            succeeds(*apt, "update")  # one dead source fails this, and need not stop the install
            packages = [current_package_name(name) for name in packages]
            if succeeds(*apt, "install", "-y", "--no-install-recommends", *packages):
                return
    say(f"could not install system packages. As root, run: apt-get update && apt-get install {' '.join(packages)}")


def make_venv() -> None:
    """Create .venv, unless it already holds a working copy of this version of Python."""
    same_python = f"import pip, sys; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"
    if succeeds_quietly(PYTHON, "-c", same_python):
        return
    say(f"making {VENV} for Python {VERSION}")
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"run.py: could not make {VENV}. The cause is above.")


def other_python(version: tuple[int, int], platform: str) -> str:
    """Return which Python to use if PySide6 may have no wheel for this one, or "" if it is sure to have one."""
    newest = f"{NEWEST[0]}.{NEWEST[1]}"
    if version > NEWEST:
        return f"Python {newest}"
    if platform == "win32":
        return "a 64-bit Python"
    if platform == "win-arm64":
        return f"Python 3.12 to {newest}, or with the x64 build of Python" if version < (3, 12) else ""
    return "Python 3.11" if version >= (3, 12) else ""  # the newer PySide6 needs a newer system


def install_project(extras: set[str]) -> None:
    """Install davegui and these extras into .venv, unless they are installed already.

    The stamp file records what was installed, and from what, so that a later start needs neither pip nor a network.
    """
    requirements = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()
    source = hashlib.sha256(requirements + bytes(ROOT) + VERSION.encode()).hexdigest()
    stamp = set(STAMP.read_text().split()) if STAMP.exists() and PYTHON.exists() else set()
    if {source, *extras} <= stamp:
        return
    make_venv()
    say(f"installing davegui and what it needs into {VENV}; only the first time is slow")
    target = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    # --prefer-binary: the newest release of a library may have no wheel for this system, as on an Intel Mac.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if "bundle" in extras:
        pip += ["--constraint", PINS]
    if not succeeds(*pip, "--editable", target):
        say("pip could not install davegui. The cause is above; this step needs the network.")
        if other := other_python(sys.version_info[:2], sysconfig.get_platform()):
            say(f"if it found no PySide6 for Python {VERSION} on this system, run this with {other}.")
        sys.exit(1)
    STAMP.write_text(" ".join({source, *extras} | (stamp if source in stamp else set())))


def run_in_venv(*arguments: str | Path) -> None:
    """Run the Python of .venv with these arguments in place of this process. This function never returns."""
    # -P: a folder named davegui in the current one, such as this clone, must not be taken for the package.
    command = [PYTHON, "-P", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    sys.exit(subprocess.call(command))  # on Windows, exec would give the prompt back at once


def main(arguments: list[str]) -> None:
    task = arguments[0] if arguments and arguments[0] in ("test", "bundle") else None
    if task == "bundle" and arguments[1:]:
        sys.exit("run.py: bundle takes no arguments")
    if arguments in (["-h"], ["--help"]):
        print(__doc__, flush=True)
    if sys.platform == "linux":
        libraries = DRAWING_LIBRARIES if task == "test" else WINDOW_LIBRARIES
        missing = missing_from_system(libraries, bundling=task == "bundle")
        if missing:
            install_on_system(missing)
    install_project({task} if task else set())
    if task is None:
        run_in_venv("-m", "davegui", *arguments)
    os.chdir(ROOT)
    if task == "test":
        # pytest obeys the last -n that it is given, so the user's own -n overrides this one.
        run_in_venv("-m", "pytest", "-n", "auto", *arguments[1:])
    run_in_venv("packaging/archive.py")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except OSError as error:
        sys.exit(f"run.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
