"""Converting parsed JSON to the rules' values, guided by their type annotations.

A *reader* is a function that takes a piece of parsed JSON and the `Defaults`, and returns a value or raises
`InvalidContent`. Readers are lenient about spelling and strict about meaning.
"""

import binascii
from collections.abc import Callable
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import Between, name_key
from davegui.rules.building.setting_updates import with_owner_changes_noted
from davegui.rules.character.build import Build
from davegui.rules.character.character import Character
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import CATEGORY_OF, Setting, allowed_entries
from davegui.storage.errors import InvalidContent


class Defaults(NamedTuple):
    """The default Setting, which supplies whatever a short file leaves out."""

    default: Setting
    patched: bool = False  # whether the file builds on the default, so that its entries hold only what they change


V = TypeVar("V", bound=Struct)
Reader = Callable[[Any, Defaults | None], Any]

_ALWAYS_WRITTEN = {"name", "text", "source", "effects", "choice"}


def plain_spelling(word: str) -> str:
    """Return the form in which keys and fixed words are compared: lower case, with no space, hyphen or underscore."""
    return name_key(word).replace("-", "").replace("_", "").replace(" ", "")


def describe_json(raw: object) -> str:
    """Return a short description of a JSON value, for use in an error message."""
    if isinstance(raw, dict | list):
        return "a list" if isinstance(raw, list) else "a group of keys in braces"
    if raw is None:
        return "null"
    text = f'"{raw}"' if isinstance(raw, str) else str(raw).lower()
    if not text.isprintable():
        return ascii(text)[1:-1][:40]
    return text if len(text) <= 40 else text[:39] + "…"


def field_types(kind: type) -> dict[str, Any]:
    """Return the type annotation of each field of a class, including any `Annotated` limits."""
    return get_type_hints(kind, include_extras=True)


def file_keys(kind: type) -> dict[str, Any]:
    """Return the type of each key that a file has for a class. The keys of a `Build` stand beside the other keys."""
    keys = field_types(kind)
    return keys | field_types(Build) if keys.pop("build", None) else keys


def with_keys(value: V, keys: dict[str, Any]) -> V:
    """Return a character or an entry with the values that were read for these keys of a file."""
    own = {name: read for name, read in keys.items() if name in value.__struct_fields__}
    if isinstance(value, Character | Creature):
        own["build"] = replace(value.build, **{name: read for name, read in keys.items() if name not in own})
    return replace(value, **own)


@lru_cache(maxsize=4096)
def _first_equal(value: V) -> V:
    """Return an equal value that was read recently, or else this value, so that memory holds only one of the two.

    The members of a Table have many of the same Boons and items, and a journal has many of the same rolls.
    """
    return value


@cache
def reader_for(hint: Any) -> Reader:
    """Return the reader for a type annotation."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        limits = [each for each in args if isinstance(each, Between)]
        return _whole_number_reader(*limits[0]) if limits else reader_for(args[0])
    if origin is Literal:
        return _literal_reader(args)
    if origin is tuple:
        return list_reader(reader_for(args[0]))
    if origin in (Union, UnionType):
        return _optional_reader(reader_for(args[0])) if NoneType in args else _tagged_union_reader(args)
    if issubclass(hint, Entry):
        return _entry_reader(hint)
    if issubclass(hint, Struct):
        return _rule_numbers_reader() if hint is Numbers else _struct_reader(hint)
    return {str: _read_text, bool: _read_bool, bytes: _read_picture}[hint]


def leave_unread(raw: Any, _: object) -> Any:
    """Return the JSON as it is, for a key that can be read only once its neighbours have been."""
    return raw


def _read_text(raw: Any, _: object) -> str:
    """Read a string. A whole number is accepted too, as its digits."""
    if type(raw) is str:
        if not raw.isascii():
            try:
                raw.encode()
            except UnicodeError:
                raise InvalidContent("the text holds half of a character (a lone surrogate)") from None
        return raw
    if type(raw) is int:
        return str(raw)
    raise InvalidContent(f"expected text in quotes, found {describe_json(raw)}")


def _read_bool(raw: Any, _: object) -> bool:
    """Read true or false. The words yes, no, on and off, and the numbers 1 and 0, are accepted too."""
    if type(raw) is bool:
        return raw
    meanings = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
    if type(raw) not in (str, int) or (word := plain_spelling(str(raw))) not in meanings:
        raise InvalidContent(f"expected true or false, found {describe_json(raw)}")
    return meanings[word]


def _read_picture(raw: Any, _: object) -> bytes:
    try:
        return binascii.a2b_base64(raw, strict_mode=True)
    except (ValueError, TypeError):
        raise InvalidContent("the picture is not in base64") from None


def _whole_number_reader(low: int, high: int) -> Reader:
    """Return a reader for a whole number from `low` to `high`. The number may be in quotes."""

    def read(raw: Any, _: object) -> int:
        try:
            # Do not use float() here: in many countries a quoted "1.000" means a thousand.
            number: Any = int(raw) if type(raw) is str else raw
        except ValueError:
            number = None
        if type(number) not in (int, float) or not low <= number <= high or number != int(number):
            raise InvalidContent(f"expected a whole number from {low:,} to {high:,}, found {describe_json(raw)}")
        return int(number)

    return read


def _literal_reader(words: tuple[str, ...]) -> Reader:
    """Return a reader that accepts only the given words, however they are capitalised or hyphenated."""
    known = {plain_spelling(word): word for word in words}

    def read(raw: Any, _: object) -> str:
        if raw in words:
            return str(raw)
        if type(raw) is str and plain_spelling(raw) in known:
            return known[plain_spelling(raw)]
        raise InvalidContent(f"expected one of {', '.join(words)}; found {describe_json(raw)}")

    return read


def _optional_reader(read_value: Reader) -> Reader:
    return lambda raw, base: None if raw is None else read_value(raw, base)


def list_reader(read_value: Reader) -> Reader:
    """Return a reader that turns a JSON list into a tuple. An error names the item in which it occurred."""

    def read(raw: Any, base: Defaults | None) -> tuple[Any, ...]:
        if type(raw) is not list:
            raise InvalidContent(f"expected a list in square brackets, found {describe_json(raw)}")
        items: list[Any] = []
        try:
            for item in raw:
                items.append(read_value(item, base))
        except InvalidContent as error:
            name = value_of_key(raw[len(items)], "name")
            place = f"entry {len(items) + 1}"
            if name:
                place += f" ({describe_json(name)})"
            error.place.insert(0, place)
            raise
        return tuple(items)

    return read


class ObjectWithRepeatedKey(dict[str, Any]):
    """A JSON object in which a key was given twice.

    The parser only marks the object. A reader refuses it later, so that the message can say where the object is.
    """

    twice = ""  # the repeated key


def json_object(seen_strings: dict[str, str], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a dict from the pairs of a JSON object, marking it if a key is repeated. This is the parser's hook.

    `seen_strings` collects the file's strings, so that a string that the file repeats is held in memory only once.
    """
    found = {name: seen_strings.setdefault(value, value) if type(value) is str else value for name, value in pairs}
    if len(found) == len(pairs):
        return found
    repeated, seen = ObjectWithRepeatedKey(found), set()
    for name, _ in pairs:
        if name in seen:
            repeated.twice = name
        seen.add(name)
    return repeated


def value_of_key(raw: Any, wanted: str) -> Any:
    """Return the value of a key however the key is spelt, or None if the key is missing or `raw` is not an object."""
    if not isinstance(raw, dict):
        return None
    if wanted in raw:
        return raw[wanted]
    word = plain_spelling(wanted)
    return next((value for name, value in raw.items() if plain_spelling(name) == word), None)


def list_at(raw: Any, key: str) -> list[Any]:
    """Return the list under a key, or an empty list if there is none."""
    found = value_of_key(raw, key)
    return found if isinstance(found, list) else []


def fields_reader(types: dict[str, Any], **custom_readers: Reader) -> Reader:
    """Return a reader that turns a JSON object into a dict of values under correctly spelt keys.

    `types` gives the type of each allowed key, and `custom_readers` overrides the reader for some keys. A null counts
    as a missing key, unless the key's type allows None.
    """
    key_by_spelling = {plain_spelling(name): name for name in types}
    readers = dict(custom_readers)
    text_keys = {name for name, kind in types.items() if kind is str and name not in readers}

    def read(raw: Any, base: Defaults | None) -> dict[str, Any]:
        if isinstance(raw, ObjectWithRepeatedKey):
            raise InvalidContent(f"the key {describe_json(raw.twice)} is given twice")
        if type(raw) is not dict:
            raise InvalidContent(f"expected keys and values in braces, found {describe_json(raw)}")
        fields = {}
        for written, value in raw.items():
            if type(value) is str and written in text_keys and value.isascii():  # a shortcut for the usual case
                fields[written] = value
                continue
            name = written if written in types else key_by_spelling.get(plain_spelling(written))
            if name is None:
                raise InvalidContent(_unknown_key_message(written, list(types)))
            if name != written and (name in fields or name in raw):
                raise InvalidContent(f"the key {describe_json(name)} is given twice")
            if value is None and NoneType not in get_args(types[name]):
                continue
            if name not in readers:
                readers[name] = reader_for(types[name])
            try:
                fields[name] = readers[name](value, base)
            except InvalidContent as error:
                error.place.insert(0, name)
                raise
        return fields

    return read


def _unknown_key_message(written: str, names: list[str]) -> str:
    """Return the error message for an unknown key, suggesting the closest known key."""
    from difflib import get_close_matches  # imported late, because only a broken file needs it

    close = get_close_matches(written.strip().casefold()[:100], names, 1)
    return f"the key {describe_json(written)} is not known" + (f'; did you mean "{close[0]}"?' if close else "")


def _struct_reader(kind: type) -> Reader:
    read = fields_reader(field_types(kind))
    return lambda raw, base: _first_equal(kind(**read(raw, base)))


def _rule_numbers_reader() -> Reader:
    """Return a reader for the rule numbers. Numbers that are left out come from the default Setting."""
    read_fields = fields_reader(field_types(Numbers))

    def read(raw: Any, base: Defaults | None) -> Numbers:
        fields = read_fields(raw, base)
        return replace(base.default.rules, **fields) if base else Numbers(**fields)

    return read


def _tagged_union_reader(types: tuple[type, ...]) -> Reader:
    """Return a reader for a union of classes, such as the effects, in which the "type" key names the class."""
    by_tag = {kind.__name__.lower(): (kind, fields_reader(field_types(kind) | {"type": str})) for kind in types}
    read_tag = fields_reader({"type": Literal[tuple(by_tag)]})

    def read(raw: Any, base: Defaults | None) -> Any:
        if not isinstance(raw, dict):
            example = '{"type": "knack", "stat": "smarts"}'
            raise InvalidContent(f"expected an effect in braces, such as {example}; found {describe_json(raw)}")
        tag = value_of_key(raw, "type")
        if type(tag) is not str or tag not in by_tag:
            # This corrects the spelling of the tag, or raises an error that lists the known tags.
            tag = read_tag({"type": "" if tag is None else tag}, None)["type"]
        kind, read_fields = by_tag[tag]
        fields = read_fields(raw, base)
        del fields["type"]
        return kind(**fields)

    return read


def _entry_reader(kind: type[Entry]) -> Reader:
    """Return a reader for a Boon, an item or any other entry.

    An entry that was typed by hand, even as a bare name, is completed from the default Setting's entry of that name.
    """
    read_fields = fields_reader(file_keys(kind))

    def read(raw: Any, base: Defaults | None) -> Entry:
        if type(raw) is str:
            raw = {"name": raw}
        fields = read_fields(raw, base)
        # Every version of the app writes these keys, so only an entry that was typed by hand is ever looked up.
        is_typed_by_hand = not fields.keys() >= _ALWAYS_WRITTEN
        describes_itself = "text" in fields or "effects" in fields
        if base and is_typed_by_hand and (base.patched or not describes_itself):
            known: Entry | None = allowed_entries(base.default, CATEGORY_OF[kind]).get(name_key(fields.get("name", "")))
            if known:
                entry = _with_changes(known, fields)
                return entry if base.patched else with_owner_changes_noted(known, entry)
        if "id" not in fields:
            fields["id"] = id_from_name(fields.get("base") or fields.get("name", ""))
        return cast(Entry, _first_equal(with_keys(kind(), fields) if kind is Creature else kind(**fields)))

    return read


def _with_changes(known: Entry, fields: dict[str, Any]) -> Entry:
    """Return a known entry with a file's fields applied. If a detail differs, it is no longer credited to the book."""
    entry = with_keys(known, fields | {"name": known.name})
    rewritten = known.source.startswith("book") and replace(entry, choice=known.choice) != known
    return replace(entry, source="own") if rewritten and "source" not in fields else entry
