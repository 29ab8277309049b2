"""The entry point of the program, for the window and for every command."""

import atexit
import gc


def start() -> int:
    """Turn garbage collection off, and then import and run davegui. The imports are faster without collection.

    A command ends too soon for a collection to be worth its time. The window turns collection on again.
    """
    gc.disable()
    atexit.register(gc.freeze)
    from davegui.cli import main

    return main()


if __name__ == "__main__":
    raise SystemExit(start())
