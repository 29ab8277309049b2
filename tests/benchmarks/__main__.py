"""Times every feature: `python -m tests.benchmarks [PART...]`. docs/speed.md has the method."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

PARTS = ("processes", "window", "journal", "memory", "odds", "files", "lists", "kills", "directing")

# Qt's own offscreen display is 800 pixels wide, which is too narrow for the side panel.
os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={Path(__file__).with_name('screen.json')}")
os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # that display complains of every menu
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app has its bytecode
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    # Each part has a process and a data folder of its own, so that none warms or bloats another.
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", f"tests.benchmarks.{part}", folder]
        subprocess.run(command, env=os.environ | {"DAVEGUI_HOME": f"{folder}/home"}, check=True)
