"""Uses an installed davegui as a player would, away from the checkout: python smoke.py PROGRAM.

On Linux it needs an X display and xdotool. Elsewhere it can tell only that the window's process lives and logs nothing.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import pdfplumber
from PIL import Image

SAMPLE = Path(__file__).resolve().parents[1] / "resources" / "samples" / "fantasy.json"
PAGES = 11  # at least as many as a character has


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"smoke.py: {complaint}")


def write_star() -> str:
    """The sample, with a JPEG portrait, which only a plugin can read."""
    Image.new("RGB", (200, 200), "teal").save("portrait.jpg")
    star = json.loads(SAMPLE.read_bytes()) | {"portrait": base64.b64encode(Path("portrait.jpg").read_bytes()).decode()}
    Path("star.json").write_text(json.dumps(star))
    return star["name"]


def try_commands(program: Path, name: str) -> None:
    said = subprocess.check_output([program, "check", "--json", "star.json"], timeout=120)
    require(json.loads(said)["name"] == name, f"check said {said}")
    subprocess.run([program, "export", "star.json", "-o", "star.pdf"], check=True, timeout=120)
    with pdfplumber.open("star.pdf") as pdf:
        require(name.lower() in pdf.pages[0].extract_text().lower(), "the sheet lacks the character's name")
        require(pdf.pages[1].images, "the sheet lacks the portrait")
    subprocess.run([program, "export", "star.json", "-o", "form.pdf", "--fillable"], check=True, timeout=120)
    again = subprocess.check_output([program, "check", "--json", "form.pdf"], timeout=120)
    require(again == said, f"of the fillable sheet, check said {again}")
    subprocess.run([program, "export", "star.json", "-o", "star.png"], check=True, timeout=120)
    require(Image.open("star.png").width == 1080, "the picture is not 1,080 pixels wide")


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True, timeout=30).stdout


def focus(title: str) -> None:
    for _ in range(150):
        if found := xdotool("search", "--onlyvisible", "--name", title).split():
            xdotool("windowfocus", "--sync", found[0])
            time.sleep(0.5)
            return
        time.sleep(0.2)
    require(False, f"no window called {title} appeared")


def try_window(program: Path, name: str) -> None:
    log = Path(os.environ["DAVEGUI_HOME"], "errors.log")
    window = subprocess.Popen([program, "star.json"])
    try:
        if sys.platform == "linux":
            focus(name)
            # Pages and printing load on first use, so only a visit shows that they were shipped.
            xdotool("key", "--delay", "200", *["ctrl+Next"] * PAGES, "ctrl+p")
            focus("^(Print|davegui)$")  # the dialog, or the message that there is no printer
            xdotool("key", "Escape")
            focus(name)
            xdotool("key", "ctrl+w")  # which leaves the start page
            focus("^davegui$")
            xdotool("key", "ctrl+q")
            require(window.wait(30) == 0, "the window did not quit cleanly")
        else:
            time.sleep(15)
            require(window.poll() is None, "the window closed by itself")
    finally:
        window.kill()
        window.wait()
        if log.exists():
            sys.exit(f"smoke.py: the window logged an error:\n{log.read_text('utf-8')}")


if __name__ == "__main__":
    program = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        os.environ["DAVEGUI_HOME"] = str(Path(folder, "home"))
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "xcb"
        name = write_star()
        try_commands(program, name)
        try_window(program, name)
    print(f"{program}: check, export and the window work")
