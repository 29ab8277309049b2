"""Tests set-up's advice, the pinned versions, the Linux menu entry, and the files that a version tag publishes."""

import hashlib
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from davegui import __version__

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "packaging" / "release.py"
SET_UP = runpy.run_path(str(ROOT / "run.py"))
SYSTEMS = runpy.run_path(str(RELEASE))["SYSTEMS"]


@pytest.mark.parametrize(
    ("version", "platform", "advice"),
    [
        ((3, 11), "win-arm64", "Python 3.12 to 3.15, or with the x64 build of Python"),
        ((3, 12), "win-arm64", ""),
        ((3, 11), "win-amd64", ""),
        ((3, 13), "win32", "a 64-bit Python"),
        ((3, 13), "linux-aarch64", "Python 3.11"),
        ((3, 16), "win-arm64", "Python 3.15"),
    ],
)
def test_set_up_names_a_python_that_has_a_pyside(version, platform, advice):
    assert SET_UP["other_python"](version, platform) == advice


def test_the_workflow_covers_the_newest_python():
    assert '"{}.{}"]'.format(*SET_UP["NEWEST"]) in (ROOT / ".github" / "workflows" / "build.yml").read_text("utf-8")


def test_the_install_page_names_each_download():
    named = re.findall(r"`davegui-…-(\S+)`", (ROOT / "docs" / "installing.md").read_text("utf-8"))
    assert sorted(set(named)) == sorted(SYSTEMS)


@pytest.mark.parametrize(
    ("python", "machine", "pyside"),
    [
        ("3.11", "x86_64", "6.7.3"),
        ("3.12", "aarch64", "6.7.3"),
        ("3.12", "x86_64", "6.12.1"),
        ("3.12", "AMD64", "6.9.3"),
        ("3.14", "aarch64", "6.12.1"),
        ("3.14", "AMD64", "6.12.1"),
    ],
)
def test_each_dependency_is_pinned_to_a_version_that_the_project_allows(python, machine, pyside):
    def applying(lines):
        platform = "win32" if machine == "AMD64" else "linux"
        system = {"python_version": python, "platform_machine": machine, "sys_platform": platform}
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(system)]

    lines = [line for line in SET_UP["PINS"].read_text("utf-8").splitlines() if line and not line.startswith("#")]
    pins = {each.name: str(each.specifier).removeprefix("==") for each in applying(lines)}
    needed = applying(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    assert [each.name for each in needed if pins[each.name] not in each.specifier] == []
    assert pins["PySide6-Essentials"] == pyside


@pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, ("gio", "xdg-mime", "update-desktop-database"))),
    reason="this needs the tools of a Linux desktop",
)
@pytest.mark.parametrize("editors_type", ["application/json", "text/plain"])
def test_linux_offers_davegui_for_json_and_keeps_the_default(tmp_path, editors_type):
    system = tmp_path / "system" / "applications"
    system.mkdir(parents=True)
    (system.parent / "mime").symlink_to("/usr/share/mime")
    editor = f"[Desktop Entry]\nType=Application\nName=Editor\nExec=true %F\nMimeType={editors_type};\n"
    (system / "editor.desktop").write_text(editor)
    bundle = shutil.copytree(ROOT / "packaging" / "linux", tmp_path / "my games")
    (bundle / "davegui").touch(0o755)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "XDG_DATA_DIRS": str(system.parent)}
    for command in (["update-desktop-database", system], [bundle / "add-to-menu"], [bundle / "add-to-menu"]):
        subprocess.run(command, env=environment, check=True, timeout=60)
    default, *offered = subprocess.check_output(["gio", "mime", "application/json"], env=environment).splitlines()
    assert (default.split()[-1], b"\tdavegui.desktop" in offered) == (b"editor.desktop", True)


def release(tag, folder):
    for system in SYSTEMS:
        (folder / f"davegui-{__version__}-{system}").write_text(system)
    return subprocess.run([sys.executable, RELEASE, tag, folder], capture_output=True, encoding="utf-8", timeout=60)


def test_a_release_has_a_checksum_for_each_archive_and_its_own_notes(tmp_path):
    done = release(f"v{__version__}", tmp_path)
    sums = [line.split("  ") for line in (tmp_path / "SHA256SUMS.txt").read_text().splitlines()]
    assert sums == [[hashlib.sha256(p.read_bytes()).hexdigest(), p.name] for p in sorted(tmp_path.glob("davegui-*"))]
    assert f"## {__version__}\n\n{done.stdout}" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert (done.returncode, len(done.stdout) > 100, "\n## " in done.stdout) == (0, True, False)


def test_a_tag_of_another_version_publishes_nothing(tmp_path):
    done = release("v99.0", tmp_path)
    assert (done.returncode, "Is the tag" in done.stderr, (tmp_path / "SHA256SUMS.txt").exists()) == (1, True, False)
