"""Parsed JSON to values, led by their annotations: lenient about spelling, strict about meaning."""

import binascii
import marshal
from collections.abc import Callable
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import Between, key
from davegui.rules.building.updates import noting_alterations
from davegui.rules.setting.setting import SHELF_OF, Setting, in_play
from davegui.storage.errors import Invalid


class Base(NamedTuple):
    """What fills in all that a short file leaves out."""

    default: Setting
    patched: bool = False  # the file builds on the default, so its entries hold only what they change


Reader = Callable[[Any, Base | None], Any]

_ALWAYS_WRITTEN = {"name", "text", "source", "effects", "choice"}


def plain(word: str) -> str:
    """A key or fixed word without its letter case, spaces, hyphens and underscores."""
    return key(word).replace("-", "").replace("_", "").replace(" ", "")


def shown(raw: object) -> str:
    if isinstance(raw, dict | list):
        return "a list" if isinstance(raw, list) else "a group of keys in braces"
    text = f'"{raw}"' if isinstance(raw, str) else "null" if raw is None else str(raw).lower()
    return ascii(text)[1:-1][:40] if not text.isprintable() else text if len(text) <= 40 else text[:39] + "…"


def hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@cache
def reader(hint: Any) -> Reader:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        limits = [each for each in args if isinstance(each, Between)]
        return _whole_number(*limits[0]) if limits else reader(args[0])
    if origin is Literal:
        return _fixed_word(args)
    if origin is tuple:
        return list_reader(reader(args[0]))
    if origin in (Union, UnionType):
        return _optional(reader(args[0])) if NoneType in args else _tagged(args)
    if issubclass(hint, Entry):
        return _entry(hint)
    if issubclass(hint, Struct):
        return _numbers() if hint is Numbers else _struct(hint)
    return {str: _text, bool: _truth, bytes: _picture}[hint]


def _text(raw: Any, _: object) -> str:
    if type(raw) is str:
        if not raw.isascii():
            try:
                raw.encode()
            except UnicodeError:
                raise Invalid("the text holds half of a character (a lone surrogate)") from None
        return raw
    if type(raw) is int:
        return str(raw)
    raise Invalid(f"expected text in quotes, found {shown(raw)}")


def _truth(raw: Any, _: object) -> bool:
    if type(raw) is bool:
        return raw
    truth = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
    if type(raw) not in (str, int) or (word := plain(str(raw))) not in truth:
        raise Invalid(f"expected true or false, found {shown(raw)}")
    return truth[word]


def _picture(raw: Any, _: object) -> bytes:
    try:
        return binascii.a2b_base64(raw, strict_mode=True)
    except (ValueError, TypeError):
        raise Invalid("the picture is not in base64") from None


def _whole_number(low: int, high: int) -> Reader:
    def read(raw: Any, _: object) -> int:
        try:
            # Not float(): a quoted "1.000" is a thousand to half the world.
            number: Any = int(raw) if type(raw) is str else raw
        except ValueError:
            number = None
        if type(number) not in (int, float) or not low <= number <= high or number != int(number):
            raise Invalid(f"expected a whole number from {low:,} to {high:,}, found {shown(raw)}")
        return int(number)

    return read


def _fixed_word(words: tuple[str, ...]) -> Reader:
    known = {plain(word): word for word in words}

    def read(raw: Any, _: object) -> str:
        word = raw if raw in words else known.get(plain(raw)) if type(raw) is str else None
        if word is None:
            raise Invalid(f"expected one of {', '.join(words)}; found {shown(raw)}")
        return str(word)

    return read


def _optional(inner: Reader) -> Reader:
    return lambda raw, base: None if raw is None else inner(raw, base)


def list_reader(inner: Reader) -> Reader:
    def read(raw: Any, base: Base | None) -> tuple[Any, ...]:
        if type(raw) is not list:
            raise Invalid(f"expected a list in square brackets, found {shown(raw)}")
        items: list[Any] = []
        try:
            for item in raw:
                items.append(inner(item, base))
        except Invalid as error:
            name = named(raw[len(items)], "name")
            error.place.insert(0, f"entry {len(items) + 1}" + (f" ({shown(name)})" if name else ""))
            raise
        return tuple(items)

    return read


class Repeated(dict[str, Any]):
    """An object in which a key came twice. It is refused where it is read, so that the message has a place."""

    twice = ""


def json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    repeated, seen = Repeated(found), set()
    for name, _ in pairs:
        if name in seen:
            repeated.twice = name
        seen.add(name)
    return repeated


def named(raw: Any, wanted: str) -> Any:
    """The value of a key, however it is spelt."""
    if not isinstance(raw, dict):
        return None
    word = plain(wanted)
    return raw[wanted] if wanted in raw else next((v for name, v in raw.items() if plain(name) == word), None)


def fields_reader(kinds: dict[str, Any], **own_readers: Reader) -> Reader:
    """Reads an object to a dict under the proper keys. Null counts as left out, where it is no value itself."""
    proper = {plain(name): name for name in kinds}
    readers = dict(own_readers)
    texts = {name for name, kind in kinds.items() if kind is str and name not in readers}

    def read(raw: Any, base: Base | None) -> dict[str, Any]:
        if isinstance(raw, Repeated):
            raise Invalid(f"the key {shown(raw.twice)} is given twice")
        if type(raw) is not dict:
            raise Invalid(f"expected keys and values in braces, found {shown(raw)}")
        fields = {}
        for written, value in raw.items():
            if type(value) is str and written in texts and value.isascii():  # most are, and need no more looking at
                fields[written] = value
                continue
            name = written if written in kinds else proper.get(plain(written))
            if name is None:
                raise Invalid(_unknown(written, list(kinds)))
            if name != written and (name in fields or name in raw):
                raise Invalid(f"the key {shown(name)} is given twice")
            if value is None and NoneType not in get_args(kinds[name]):
                continue
            if name not in readers:
                readers[name] = reader(kinds[name])
            try:
                fields[name] = readers[name](value, base)
            except Invalid as error:
                error.place.insert(0, name)
                raise
        return fields

    return read


def _unknown(written: str, names: list[str]) -> str:
    from difflib import get_close_matches  # only a broken file pays for this import

    close = get_close_matches(written.strip().casefold()[:100], names, 1)
    return f"the key {shown(written)} is not known" + (f'; did you mean "{close[0]}"?' if close else "")


def _struct(kind: type) -> Reader:
    read = fields_reader(hints(kind))
    return lambda raw, base: kind(**read(raw, base))


def _numbers() -> Reader:
    read = fields_reader(hints(Numbers))
    return lambda raw, base: replace(base.default.rules, **read(raw, base)) if base else Numbers(**read(raw, base))


def _tagged(kinds: tuple[type, ...]) -> Reader:
    by_tag = {kind.__name__.lower(): (kind, fields_reader(hints(kind) | {"type": str})) for kind in kinds}
    read_tag = fields_reader({"type": Literal[tuple(by_tag)]})

    def read(raw: Any, base: Base | None) -> Any:
        tag = named(raw, "type")
        if type(tag) is not str or tag not in by_tag:
            tag = read_tag({"type": "" if tag is None else tag}, None)["type"]
        kind, read_fields = by_tag[tag]
        fields = read_fields(raw, base)
        del fields["type"]
        return kind(**fields)

    return read


def _entry(kind: type[Entry]) -> Reader:
    read_fields = fields_reader(hints(kind))

    def read(raw: Any, base: Base | None) -> Entry:
        """A Table's members, and a file's saved versions, hold the same entries many times over."""
        if base is None or base.patched:
            return build(raw, base)  # a Setting holds each once
        try:
            dumped = marshal.dumps(raw, 2)  # the last version whose bytes depend on the value alone
        except ValueError:
            return build(raw, base)  # it holds a Repeated, which is refused there
        return recall(dumped, base)

    @lru_cache(maxsize=2048)
    def recall(dumped: bytes, base: Base) -> Entry:
        return build(marshal.loads(dumped), base)

    def build(raw: Any, base: Base | None) -> Entry:
        fields = read_fields({"name": raw} if type(raw) is str else raw, base)
        # Every version of the app writes these keys, so only an entry typed by hand is ever looked up.
        if base and not fields.keys() >= _ALWAYS_WRITTEN and (base.patched or not fields.keys() & {"text", "effects"}):
            known: Entry | None = in_play(base.default, SHELF_OF[kind]).get(key(fields.get("name", "")))
            if known:
                entry = _changed(known, fields)
                return entry if base.patched else noting_alterations(known, entry)
        if "id" not in fields:
            fields["id"] = id_of(fields.get("base") or fields.get("name", ""))
        return kind(**fields)

    return read


def _changed(known: Entry, fields: dict[str, Any]) -> Entry:
    """Once a detail differs, the entry is no longer credited to the book."""
    entry = replace(known, **fields | {"name": known.name})
    rewritten = known.source.startswith("book") and replace(entry, choice=known.choice) != known
    return replace(entry, source="own") if rewritten and "source" not in fields else entry
