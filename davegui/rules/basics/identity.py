"""What makes a character, a Table, a Setting or an entry the same one under another name."""

from functools import lru_cache
from random import Random
from zlib import adler32, crc32

from davegui.rules.basics.values import key


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(64):016x}"


@lru_cache(maxsize=32_768)
def id_of(name: str) -> str:
    """The id of a thing that came without one. Every computer gives it the same, so it is matched by that name."""
    letters = key(name).encode(errors="replace")
    return f"{crc32(letters):08x}{adler32(letters):08x}"
