"""The three file formats: bytes to a character, Setting or Table, and back."""

import json
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from davegui.assets import RESOURCES
from davegui.rules.character import Character
from davegui.rules.creation import new_character
from davegui.rules.numbers import RULES, Numbers
from davegui.rules.setting import SHELVES, WORD_LISTS, Setting, inherit, own_part
from davegui.rules.table import Table, tidy
from davegui.rules.values import LARGEST, Between
from davegui.storage.errors import FileError, Invalid
from davegui.storage.reader import fields_reader, hints, json_object, named, plain, shown

Saved = Character | Setting | Table

VERSION = 1
MOST_BYTES = 64 * 1024 * 1024
FORMATS: dict[type, str] = {Character: "dave-character", Setting: "dave-setting", Table: "dave-table"}

_VERSION = {"version": Annotated[int, Between(1, LARGEST)]}
_HEADER = {"format": str, **_VERSION}
_read_version = fields_reader(_VERSION)
_read_character = fields_reader(_HEADER | hints(Character))
_read_setting = fields_reader(_HEADER | hints(Setting))
_read_table = fields_reader(_HEADER | hints(Table) | {"cast": Any, "portraits": tuple[bytes, ...]})
_read_member = fields_reader(_HEADER | hints(Character) | {"portrait_number": Annotated[int, Between(1, LARGEST)]})


@cache
def default_setting() -> Setting:
    return Setting(**_body(_read_setting(_parse((RESOURCES / "settings" / "default.json").read_bytes()), None)))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1) if not 0 < path.stat().st_size <= MOST_BYTES else file.read()
    except OSError as error:
        raise FileError(path, error) from None
    if len(data) > MOST_BYTES:
        raise FileError(path, "the file is over 64 MB, which is the most that davegui reads")
    return data


def load(path: Path, data: bytes | None = None) -> Saved:
    try:
        return decode(read_bytes(path) if data is None else data)
    except Invalid as error:
        raise FileError(path, error) from None


def decode(data: bytes) -> Saved:
    raw = _parse(data)
    written = named(raw, "format")
    kind = next((kind for kind, name in FORMATS.items() if plain(name) == plain(str(written))), None)
    if kind is None:
        found = 'it has no "format" key' if written is None else f'its "format" is {shown(written)}'
        raise Invalid(f"not a davegui file: {found}, and must be one of {', '.join(FORMATS.values())}")
    # Before any other key is read: a newer file may well have keys that this version does not know.
    version = _read_version({"version": named(raw, "version")}, None).get("version", VERSION)
    if version > VERSION:
        raise Invalid(f"saved by a newer davegui (file version {version}); update the app to open it")
    default = default_setting()
    if kind is Character:
        return _character(_read_character(raw, default), default.rules)
    if kind is Setting:
        return inherit(Setting(**{"rules": default.rules, **_body(_read_setting(raw, default))}), default)
    return _table(_body(_read_table(raw, default)))


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=json_object, strict=False)
    except json.JSONDecodeError as error:
        if not error.doc.strip("\0 \t\r\n"):
            raise Invalid("the file holds only zero bytes" if b"\0" in data else "the file is empty") from None
        cut_short = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file stops short" if cut_short else f"not valid JSON ({error.msg.removesuffix(' at')})"
        raise Invalid(f"at line {error.lineno}, column {error.colno}: {cause}") from None
    except UnicodeError as error:
        raise Invalid(f"at byte {getattr(error, 'start', 0):,}: not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except RecursionError:
        raise Invalid("the brackets are nested far deeper than in any davegui file") from None
    except ValueError:
        raise Invalid("a number has thousands of digits") from None


def _body(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in _HEADER}


def _character(fields: dict[str, Any], rules: Numbers) -> Character:
    return replace(new_character(default_setting()), **{"rules": rules, **_body(fields)})


def _table(fields: dict[str, Any]) -> Table:
    default = default_setting()
    raws, portraits = fields.pop("cast", []), fields.pop("portraits", ())
    table = Table(**{"rules": default.rules, **fields})
    cast: list[Character] = []
    try:
        if type(raws) is not list:
            raise Invalid(f"expected a list in square brackets, found {shown(raws)}")
        for raw in raws:
            try:
                cast.append(_member(_read_member(raw, default), table, portraits))
            except Invalid as error:
                name = named(raw, "name")
                error.place.insert(0, f"entry {len(cast) + 1}" + (f" ({shown(name)})" if name else ""))
                raise
    except Invalid as error:
        error.place.insert(0, "cast")
        raise
    return tidy(replace(table, cast=tuple(cast)))


def _member(fields: dict[str, Any], table: Table, portraits: tuple[bytes, ...]) -> Character:
    if fields.get("rules", table.rules) != table.rules:
        raise Invalid("""a member has "rules" that differ from the Table's; a Table has one set for all""")
    if number := fields.pop("portrait_number", 0):
        if number > len(portraits):
            raise Invalid(f'"portrait_number" is {number}, but the Table has {len(portraits)} portraits')
        fields["portrait"] = portraits[number - 1]
    return _character(fields, table.rules)


def encode(value: Saved) -> bytes:
    """Every key is written, in the order of its declaration, so that two saves diff well."""
    body = msgspec.structs.asdict(own_part(value, default_setting()) if isinstance(value, Setting) else value)
    if isinstance(value, Setting) and value.builds_on_default:
        base = default_setting().rules
        body["rules"] = {name: v for name in RULES if (v := getattr(value.rules, name)) != getattr(base, name)}
        body = {name: v for name, v in body.items() if v or name not in (*SHELVES, *WORD_LISTS)}
    elif isinstance(value, Table):
        portraits: dict[bytes, int] = {}
        body["cast"] = [_member_body(c, portraits) for c in value.cast]
        body["portraits"] = list(portraits)
    whole = {"format": FORMATS[type(value)], "version": VERSION, **body}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"


def _member_body(c: Character, portraits: dict[bytes, int]) -> dict[str, Any]:
    body = msgspec.structs.asdict(c)
    del body["rules"], body["portrait"]
    if c.portrait:
        body["portrait_number"] = portraits.setdefault(c.portrait, len(portraits) + 1)
    return body
