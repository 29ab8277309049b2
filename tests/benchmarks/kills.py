"""Kills a real process 200 times in the middle of a save, and counts the files that are left whole.

Run it alone with `python -m tests.benchmarks.kills`.
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.storage.saver import survives_a_kill

KILLS = 200

if __name__ == "__main__":
    rng = Random(1)
    with TemporaryDirectory() as folder:
        whole = sum(survives_a_kill(Path(folder, "hero.json"), rng.uniform(0, 0.03)) for _ in range(KILLS))
        print(f"{whole} of {KILLS} kills left a whole file; stray files: {len(list(Path(folder).iterdir())) - 1}")
    raise SystemExit(whole != KILLS)
