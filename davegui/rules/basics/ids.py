"""Ids, which identify a character, a Table, a Setting or an entry even after it is renamed."""

from functools import lru_cache
from random import Random
from zlib import adler32, crc32

from davegui.rules.basics.values import name_key


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(64):016x}"


@lru_cache(maxsize=32_768)
def id_from_name(name: str) -> str:
    """Return an id for something that came without one. Every computer derives the same id from the same name."""
    letters = name_key(name).encode(errors="replace")
    return f"{crc32(letters):08x}{adler32(letters):08x}"
