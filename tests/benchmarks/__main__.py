"""Times every feature: `python -m tests.benchmarks [processes] [window] [memory] [odds]`. See docs/speed.md."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("processes", "window", "memory", "odds")

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app has its bytecode
with tempfile.TemporaryDirectory() as folder:
    os.environ["DAVEGUI_HOME"] = os.fspath(Path(folder) / "home")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in sys.argv[1:] or PARTS:
        print(f"\n## {part}\n")
        import_module(f"tests.benchmarks.{part}").run(Path(folder))
