"""Tests the advice that run.py gives during set-up, and the files that a version tag publishes."""

import hashlib
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from davegui import __version__

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "packaging" / "release.py"
SET_UP = runpy.run_path(str(ROOT / "run.py"))
SYSTEMS = runpy.run_path(str(RELEASE))["SYSTEMS"]


@pytest.mark.parametrize(
    ("version", "platform", "advice"),
    [
        ((3, 12), "win-arm64", "Python 3.13 to 3.15, or with the x64 build of Python"),
        ((3, 13), "win-arm64", ""),
        ((3, 12), "win-amd64", ""),
        ((3, 13), "win32", "a 64-bit Python"),
        ((3, 13), "linux-aarch64", "Python 3.11 or 3.12"),
        ((3, 16), "win-arm64", "Python 3.15"),
    ],
)
def test_set_up_names_a_python_that_has_a_pyside(version, platform, advice):
    assert SET_UP["other_python"](version, platform) == advice


def test_the_workflow_covers_the_newest_python():
    assert '"{}.{}"]'.format(*SET_UP["NEWEST"]) in (ROOT / ".github" / "workflows" / "build.yml").read_text("utf-8")


def test_the_readme_names_each_archive():
    named = re.findall(r"`davegui-…-(\S+)`", (ROOT / "README.md").read_text("utf-8"))
    assert sorted(named) == sorted(SYSTEMS)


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
