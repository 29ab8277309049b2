"""Checks what an unpacked bundle holds, where using it would not show a lack: python contents.py FOLDER."""

import sys
from pathlib import Path

MOST_MB = 125
LICENCES = Path(__file__).resolve().parents[1] / "packaging" / "notices"
PLUGINS = ["qsvgicon", "qsvg", "qjpeg", "qgif", "qwebp"]
if sys.platform == "linux":
    PLUGINS += ["cupsprintersupport", "xdg-shell", "bradient", "qt-plugin-wayland-egl"]  # the last three: a title bar

files = [path for path in Path(sys.argv[1]).rglob("*") if path.is_file() and not path.is_symlink()]
size = sum(path.stat().st_size for path in files) / 1e6
print(f"Unpacked: {size:.0f} MB; the limit is {MOST_MB} MB")
lacking = set(PLUGINS) - {path.stem.removeprefix("lib") for path in files if "plugins" in path.parts}
lacking |= {path.name for path in LICENCES.iterdir()} - {path.name for path in files if "licences" in path.parts}
if lacking:
    sys.exit(f"contents.py: the bundle lacks {', '.join(sorted(lacking))}")
if size > MOST_MB:
    sys.exit("contents.py: the bundle is too large")
