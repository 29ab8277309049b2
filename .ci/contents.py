"""Checks an unpacked bundle's size, plugins and licences: python contents.py FOLDER.

The smoke test would not notice that one of these files is missing.
"""

import sys
from pathlib import Path

MAX_MB = 125
LICENCES = Path(__file__).resolve().parents[1] / "packaging" / "notices"
PLUGINS = ["qsvgicon", "qsvg", "qjpeg", "qgif", "qwebp"]
if sys.platform == "linux":
    PLUGINS += ["cupsprintersupport", "xdg-shell", "bradient", "qt-plugin-wayland-egl"]  # the last three: a title bar

files = [path for path in Path(sys.argv[1]).rglob("*") if path.is_file() and not path.is_symlink()]
size = sum(path.stat().st_size for path in files) / 1e6
print(f"Unpacked: {size:.0f} MB; the limit is {MAX_MB} MB")
missing = set(PLUGINS) - {path.stem.removeprefix("lib") for path in files if "plugins" in path.parts}
missing |= {path.name for path in LICENCES.iterdir()} - {path.name for path in files if "licences" in path.parts}
if missing:
    sys.exit(f"contents.py: the bundle lacks {', '.join(sorted(missing))}")
if size > MAX_MB:
    sys.exit("contents.py: the bundle is too large")
