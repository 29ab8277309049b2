"""The three file formats: bytes to a character, Setting or Table, and back."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from davegui.assets import RESOURCES
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.numbers import RULES
from davegui.rules.basics.values import LARGEST, Address, Between, key, put_at
from davegui.rules.building.companions import shared_with, told_apart
from davegui.rules.building.creation import choose_species, new_character
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table, tidy
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import SHELVES, WORD_LISTS, Setting, inherit, own_part
from davegui.storage import migration
from davegui.storage.errors import FileError, Invalid, TooNew
from davegui.storage.reader import Base, fields_reader, hints, list_reader, named, plain, shown
from davegui.storage.syntax import parse

Saved = Character | Setting | Table

VERSION = 2
MOST_BYTES = 64 * 1024 * 1024
FORMATS: dict[type, str] = {Character: "dave-character", Setting: "dave-setting", Table: "dave-table"}

_KINDS = {plain(name): kind for kind, name in FORMATS.items()}
_HEADER = {"format": str, "version": Annotated[int, Between(1, LARGEST)]}
_read_gate = fields_reader(_HEADER | {"builds_on_default": bool})
_MEMBER = _HEADER | hints(Character) | {"portrait_number": Annotated[int, Between(1, LARGEST)]}


def _as_it_is(raw: Any, _: object) -> Any:
    """For companions and a cast, which are read once it is known whose they are."""
    return raw


_read_character = fields_reader(_HEADER | hints(Character), companions=_as_it_is)
_read_companion = fields_reader(hints(Character), companions=_as_it_is)
_read_member = fields_reader(_MEMBER, companions=_as_it_is)
_read_setting = fields_reader(_HEADER | hints(Setting))
_read_table = fields_reader(_HEADER | hints(Table) | {"portraits": tuple[bytes, ...]}, cast=_as_it_is)


@cache
def default_setting() -> Setting:
    return Setting(**_body(_read_setting(parse((RESOURCES / "settings" / "default.json").read_bytes()), None)))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise FileError(path, error) from None
    if len(data) > MOST_BYTES:
        raise FileError(path, "the file is over 64 MB, which is the most that davegui reads")
    return data


def load(path: Path, data: bytes | None = None, fit: bool = True) -> Saved:
    """Without `fit`, which is for a caller that shows no portrait, they are left as they are."""
    try:
        value = decode(read_bytes(path) if data is None else data)
    except Invalid as error:
        raise FileError(path, error) from None
    return with_fit_portraits(value) if fit else value


def _portraits(value: Saved) -> Iterator[tuple[Address, bytes]]:
    holders: list[tuple[Address, Character | Creature]] = []
    if isinstance(value, Setting):
        holders += [(("creatures", n), creature) for n, creature in enumerate(value.creatures)]
    elif isinstance(value, Table):
        holders += [(("cast", n), character) for n, character in enumerate(value.cast)]
        for place, encounter in enumerate(value.encounters):
            packs = enumerate(encounter.creatures)
            holders += [(("encounters", place, "creatures", n, "creature"), pack.creature) for n, pack in packs]
    else:
        holders.append(((), value))
    for address, holder in holders:
        yield (*address, "portrait"), holder.portrait
        for n, companion in enumerate(holder.companions if isinstance(holder, Character) else ()):
            yield (*address, "companions", n, "portrait"), companion.portrait


def with_fit_portraits(value: Saved) -> Saved:
    """A picture that was put into a file by hand is held to the limits of one that is chosen."""
    pictures = {address: picture for address, picture in _portraits(value) if picture}
    if not pictures:
        return value
    from davegui.storage.portraits import within_limits  # which loads Qt

    fit = {picture: within_limits(picture) for picture in set(pictures.values())}
    for address, picture in pictures.items():
        if fit[picture] != picture:
            value = put_at(value, address, fit[picture])
    return value


def decode(data: bytes) -> Saved:
    raw = parse(data)
    written = named(raw, "format")
    kind = _KINDS.get(plain(written)) if type(written) is str else None
    if kind is None:
        found = 'it has no "format" key' if written is None else f'its "format" is {shown(written)}'
        raise Invalid(f"not a davegui file: {found}, and must be one of {', '.join(FORMATS.values())}")
    # Before any other key is read: a newer file may well have keys that this version does not know.
    version = _peek(raw, "version", 1)
    if version > VERSION:
        raise TooNew(f"saved by a newer davegui (file version {version}); update the app to open it")
    if version == 1:
        migration.keep_numbers(raw)
        return migration.keep_play(_read(raw, kind))
    return _read(raw, kind)


def _read(raw: Any, kind: type) -> Saved:
    base = Base(default_setting(), patched=kind is Setting and _peek(raw, "builds_on_default", True))
    if kind is Character:
        return _character(_body(_read_character(raw, base)), base)
    if kind is Setting:
        return _setting(_body(_read_setting(raw, base)))
    return _table(_body(_read_table(raw, base)), base)


def _peek(raw: Any, name: str, otherwise: Any) -> Any:
    """One key that decides how the others are read."""
    return _read_gate({name: named(raw, name)}, None).get(name, otherwise)


def _body(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in _HEADER}


def _identified(fields: dict[str, Any]) -> dict[str, Any]:
    """A file with no id gets that of its name, and keeps it from then on."""
    return {"id": id_of(fields["name"]), **fields} if key(fields.get("name", "")) else fields


def _list_under(name: str, raws: Any, read: Callable[[Any], Character]) -> tuple[Character, ...]:
    """A fault in it is placed under that key."""
    read_list = fields_reader({name: list}, **{name: list_reader(lambda raw, _: read(raw))})
    found: tuple[Character, ...] = read_list({name: raws}, None).get(name, ())
    return found


def _character(fields: dict[str, Any], base: Base) -> Character:
    default = base.default
    raws = fields.pop("companions", None)
    character = new_character(default)
    if "species" in fields or key(fields.get("setting", default.name)) != key(default.name):
        character = choose_species(character, default, fields.get("species"))
    character = replace(character, **{"setting_id": "", **_identified(fields)})
    if raws in (None, []):
        return character
    companions = _list_under("companions", raws, lambda raw: _companion(_read_companion(raw, base), character, base))
    return replace(character, companions=told_apart(companions))


def _companion(fields: dict[str, Any], owner: Character, base: Base) -> Character:
    if fields.get("companions"):
        raise Invalid("a companion cannot have companions of its own")
    usual = {"rank": "co-star", **shared_with(owner)}
    if "setting" in fields:
        del usual["setting_id"]
    return _character(usual | fields, base)


def _setting(fields: dict[str, Any]) -> Setting:
    default = default_setting()
    whole = inherit(Setting(**{"rules": default.rules, **_identified(fields)}), default)
    return replace(whole, **{name: fields[name] for name in WORD_LISTS if name in fields})


def _table(fields: dict[str, Any], base: Base) -> Table:
    raws, portraits = fields.pop("cast", None), fields.pop("portraits", ())
    table = Table(**{"rules": base.default.rules, **_identified(fields)})
    cast = _list_under("cast", raws, lambda raw: _member(_body(_read_member(raw, base)), table, portraits, base))
    return tidy(replace(table, cast=cast))


def _member(fields: dict[str, Any], table: Table, portraits: tuple[bytes, ...], base: Base) -> Character:
    if fields.get("rules", table.rules) != table.rules:
        raise Invalid("""a member has "rules" that differ from the Table's; a Table has one set for all""")
    if number := fields.pop("portrait_number", 0):
        if number > len(portraits):
            raise Invalid(f'"portrait_number" is {number}, but the Table has {len(portraits)} portraits')
        fields["portrait"] = portraits[number - 1]
    if "setting" not in fields:
        fields = {"setting": table.setting, "setting_id": table.setting_id, **fields}
    return _character({"rules": table.rules, **fields}, base)


def encode(value: Saved) -> bytes:
    """Every key is written, in the order of its declaration, so that two saves diff well."""
    body = msgspec.structs.asdict(own_part(value, default_setting()) if isinstance(value, Setting) else value)
    if isinstance(value, Setting) and value.builds_on_default:
        base = default_setting().rules
        body["rules"] = {name: v for name in RULES if (v := getattr(value.rules, name)) != getattr(base, name)}
        # An empty word list is written when it is the Setting's own, since one left out is the default's.
        inherited = [name for name in WORD_LISTS if getattr(value, name) == getattr(default_setting(), name)]
        body = {name: v for name, v in body.items() if v or name not in (*SHELVES, *inherited)}
    elif isinstance(value, Table):
        portraits: dict[bytes, int] = {}
        body["cast"] = [_member_body(character, portraits) for character in value.cast]
        body["portraits"] = list(portraits)
    whole = {"format": FORMATS[type(value)], "version": VERSION, **body}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"


def _member_body(character: Character, portraits: dict[bytes, int]) -> dict[str, Any]:
    body = msgspec.structs.asdict(character)
    del body["rules"], body["portrait"]
    if character.portrait:
        body["portrait_number"] = portraits.setdefault(character.portrait, len(portraits) + 1)
    return body
