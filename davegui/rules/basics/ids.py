"""Ids, which identify a character, a Table, a Setting or an entry even after it is renamed."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any, TypeVar
from zlib import adler32, crc32

from msgspec.structs import replace

from davegui.rules.basics.values import name_key

T = TypeVar("T")


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(64):016x}"


@lru_cache(maxsize=32_768)
def id_from_name(name: str) -> str:
    """Return an id for something that came without one. Every computer derives the same id from the same name."""
    return id_from_bytes(name_key(name).encode(errors="replace"))


def id_from_bytes(data: bytes) -> str:
    return f"{crc32(data):08x}{adler32(data):08x}"


def with_unique_ids(values: Iterable[T]) -> tuple[T, ...]:
    """Return the entries or companions with a new id for each one that repeats an earlier id.

    Something that was copied by hand in a file arrives with the id of its original.
    """
    distinct: dict[str, T] = {}
    value: Any
    for value in values:
        while value.identity in distinct:
            value = replace(value, id=id_from_name(f"{value.identity} {value.name}"))
        distinct[value.identity] = value
    return tuple(distinct.values())
