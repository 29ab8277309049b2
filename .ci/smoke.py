"""Smoke-tests an installed davegui by using it as a player would, outside the checkout: python smoke.py PROGRAM.

On Linux this needs an X display and xdotool. On macOS it can only check that the window's process stays alive and logs
no error.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pdfplumber
from desktop import desktop
from PIL import Image

from davegui.storage.preferences import OpenTab, Preferences, load_preferences
from davegui.views.binding.pages import PageGroups
from davegui.views.character import editor as character_editor
from davegui.views.setting import editor

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ROOT / "resources" / "samples" / "wasteland.json"  # this character knows Secrets, so has that page
TABLE = ROOT / "tests" / "cases" / "table.json"
SETTING = ROOT / "resources" / "settings" / "wasteland.json"
LISTS = [ROOT / "tests" / "cases" / name for name in ("pipe-table.md", "gear.xls")]  # Each needs its own library.


def require(condition: object, complaint: str) -> None:
    """Exit with the complaint unless the condition is true."""
    if not condition:
        sys.exit(f"smoke.py: {complaint}")


def write_star() -> str:
    """Write the sample character to star.json and return its name.

    The character gets a JPEG portrait, which Qt can only read if its JPEG plugin was shipped.
    """
    Image.new("RGB", (200, 200), "teal").save("portrait.jpg")
    star = json.loads(SAMPLE.read_bytes()) | {"portrait": base64.b64encode(Path("portrait.jpg").read_bytes()).decode()}
    Path("star.json").write_text(json.dumps(star))
    return star["name"]


def check_sheet(path: str, name: str) -> None:
    """Check that the PDF holds the character's name as text, and the portrait."""
    with pdfplumber.open(path) as pdf:
        require(name.lower() in pdf.pages[0].extract_text().lower(), f"{path} lacks the character's name as text")
        require(pdf.pages[1].images, f"{path} lacks the portrait")


def try_commands(program: Path, name: str) -> None:
    """Run the check, export and import commands, and check their results."""
    said = subprocess.check_output([program, "check", "--json", "sta*.json"], timeout=120)
    require(json.loads(said)["name"] == name, f"check said {said}")
    subprocess.run([program, "export", "star.json", "-o", "star.pdf"], check=True, timeout=120)
    check_sheet("star.pdf", name)
    subprocess.run([program, "export", "star.json", "-o", "form.pdf", "--fillable"], check=True, timeout=120)
    again = subprocess.check_output([program, "check", "--json", "form.pdf"], timeout=120)
    require(again == said, f"of the fillable sheet, check said {again}")
    # Each of these two loads libraries that nothing else does.
    subprocess.run([program, "export", SETTING, "-o", "lists.xlsx"], check=True, timeout=120)
    subprocess.run([program, "import", "lists.xlsx", "-o", "lists.json"], check=True, timeout=120)
    subprocess.run(
        [program, "import", *LISTS, "--coin", "sp=1", "--coin", "gp=10", "-o", "more.json"], check=True, timeout=120
    )
    subprocess.run([program, "export", "star.json", "-o", "star.png"], check=True, timeout=120)
    require(Image.open("star.png").width == 1080, "the picture is not 1,080 pixels wide")


def wait_for(happened: Callable[[], object], complaint: str) -> None:
    """Wait until `happened` returns true, or exit with the complaint after a minute."""
    deadline = time.monotonic() + 60
    while not happened():
        require(time.monotonic() < deadline, complaint)
        time.sleep(0.05)


def focus(title: str, pause: float = 0.5) -> None:
    """Wait for a window whose title matches the pattern, focus it, and pause for that many seconds."""
    wait_for(lambda: desktop.focus(title), f"no window called {title} appeared")
    time.sleep(pause)


@contextmanager
def running_window(program: Path, *files: str) -> Iterator[None]:
    """Keep the program's window open during the `with` block, then check that it quits cleanly and logged no error."""
    log = Path(os.environ["DAVEGUI_HOME"], "errors.log")
    window = subprocess.Popen([program, *files])
    try:
        yield
        if sys.platform == "darwin":
            require(window.poll() is None, "the window closed by itself")
        else:
            desktop.press("ctrl+q")
            require(window.wait(60) == 0, "the window did not quit cleanly")
    finally:
        window.kill()
        window.wait()
        if log.exists():
            sys.exit(f"smoke.py: the window logged an error:\n{log.read_text('utf-8')}")


def hand_over(program: Path, file: str) -> None:
    """Start the program a second time, and check that it leaves the file to the running app and exits."""
    subprocess.run([program, file], check=True, timeout=60)


def try_window(program: Path, name: str) -> None:
    """Roll, save, export, and open the Print dialog and the rules in the real window, by pressing keys.

    The export is repeated here because the window draws a PDF with the system's font engine, and the command does not.
    """
    Path("table.json").write_text(json.dumps(json.loads(TABLE.read_bytes()) | {"name": "Friday"}))
    with running_window(program, "table.json"):
        focus("^Friday")
        hand_over(program, "star.json")
        focus(name)
        desktop.press("ctrl+1", "ctrl+s", "ctrl+e")
        focus("^Export$", 1.5)
        desktop.press("Return")
        wait_for(Path(f"{name}.pdf").exists, "the window exported nothing")
        check_sheet(f"{name}.pdf", name)
        for key, title in (("ctrl+p", "^(Print|davegui)$"), ("F1", "^Rules")):  # "davegui": there is no printer
            focus(name)
            desktop.press(key)
            focus(title)
            desktop.press("Escape")
        focus(name)
        desktop.press("ctrl+w")
        focus("^Friday")
        desktop.press("Tab", "Right", "Right", "ctrl+w")  # through the tools under the cast, and on to the start page
        focus("^davegui$")


def page_names(groups: PageGroups[Any]) -> list[str]:
    return [page.name for pages in groups.values() for page in pages]


def every_page() -> list[tuple[dict[str, object], str]]:
    """Return a (file contents, page name) pair for each page of the app, where the file has that page."""
    star = json.loads(SAMPLE.read_bytes())
    setting = json.loads(SETTING.read_bytes())
    table = json.loads(TABLE.read_bytes())
    novice = {"format": "dave-character", "version": 2}
    tabs = ElementTree.parse(ROOT / "ui" / "table" / "editor.ui").findall(".//widget[@name='tabs']/widget")
    return [
        *((novice if page in ("archetype", "ready") else star, page) for page in page_names(character_editor.PAGES)),
        *((table, tab.attrib["name"]) for tab in tabs),
        *((setting, page) for page in ("", *page_names(editor.PAGES))),  # "": the page of a Setting that was sent
    ]


def try_pages(program: Path) -> int:
    """Visit every page and return how many there are.

    Pages load on first use, so only a visit shows that they were shipped. The preferences are written so that the
    window restores one tab for each page.
    """
    tabs = []
    for number, (value, page) in enumerate(every_page()):
        path = Path(f"{number}.json").resolve()
        path.write_text(json.dumps(value | {"id": f"tab-{number}", "name": f"Tab {number:02}"}))
        tabs.append(OpenTab(os.fsencode(path), page))
    Preferences(tabs=tabs).save()
    with running_window(program):
        for number in range(len(tabs)):
            focus(f"^Tab {number:02}", 0.1)
            desktop.press("ctrl+Tab")
        focus("^Tab 00")
    shown = [tab.page for tab in load_preferences().tabs]
    require(shown == [tab.page for tab in tabs], f"the pages on show were {shown}")
    return len(tabs)


if __name__ == "__main__":
    program = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        os.environ["DAVEGUI_HOME"] = str(Path(folder, "home"))
        if sys.platform == "linux":
            os.environ |= {"QT_QPA_PLATFORM": "xcb", "XDG_CONFIG_HOME": folder}
        name = write_star()
        try_commands(program, name)
        if sys.platform == "darwin":
            with running_window(program, "star.json"):
                time.sleep(15)
                hand_over(program, "star.json")
            print(f"{program}: the commands work, and the window stays open")
        else:
            try_window(program, name)
            print(f"{program}: the commands, the window and {try_pages(program)} pages work")
