"""Tests a crash in the middle of a save. Run as a script, this module saves one file over and over until killed."""

import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

VERSIONS = (b"a" * 2_000_000, b"b" * 3_000_000)


def survives_a_kill(path: Path, delay: float) -> bool:
    """Start the saving process, kill it after `delay` seconds, and return whether the file is still whole."""
    with subprocess.Popen([sys.executable, __file__, path], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline(), "the child never saved"
            time.sleep(delay)
            assert child.poll() is None, "the child stopped by itself"
        finally:
            child.kill()
    return path.read_bytes() in VERSIONS


if __name__ == "__main__":
    from davegui.storage.safe_write import write

    write(Path(sys.argv[1]), VERSIONS[1])
    print("saving", flush=True)
    for data in cycle(VERSIONS):
        write(Path(sys.argv[1]), data)
