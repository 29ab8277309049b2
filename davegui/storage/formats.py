"""The three file formats: loading a character, Setting or Table from JSON, and encoding it as JSON again."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from davegui.assets import RESOURCES
from davegui.rules.basics.change import Change
from davegui.rules.basics.ids import id_from_name, with_unique_ids
from davegui.rules.basics.rule_numbers import RULE_LABELS
from davegui.rules.basics.values import MAX_NUMBER, Address, Between, name_key, put_at
from davegui.rules.building.companions import fields_from_owner
from davegui.rules.building.creation import choose_species, new_character
from davegui.rules.character.build import Build
from davegui.rules.character.character import Character
from davegui.rules.character.exchange_history import ExchangeHistory
from davegui.rules.character.owned_gear import with_item_ids
from davegui.rules.character.traits import CACHED_CHARACTERS
from davegui.rules.directing.table import Encounter, HeldFile, Table, made_consistent
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import CATEGORIES, WORD_LISTS, Setting, merge_with_default, own_part
from davegui.storage.change_reader import change_reader
from davegui.storage.errors import FileError, FileTooNew, InvalidContent
from davegui.storage.json_syntax import parse
from davegui.storage.json_to_values import (
    Defaults,
    describe_json,
    field_types,
    fields_reader,
    file_keys,
    leave_unread,
    list_reader,
    plain_spelling,
    value_of_key,
    with_keys,
)

FileValue = Character | Setting | Table
V = TypeVar("V", bound=FileValue)

VERSION = 3
MAX_FILE_BYTES = 64 * 1024 * 1024
FORMATS: dict[type, str] = {Character: "dave-character", Setting: "dave-setting", Table: "dave-table"}

_TYPE_BY_FORMAT = {plain_spelling(name): kind for kind, name in FORMATS.items()}
_HEADER_KEYS = {"format": str, "version": Annotated[int, Between(1, MAX_NUMBER)]}
_read_deciding_keys = fields_reader(_HEADER_KEYS | {"builds_on_default": bool})
_MEMBER_KEYS = _HEADER_KEYS | file_keys(Character) | {"portrait_number": Annotated[int, Between(1, MAX_NUMBER)]}


def _read_lone_character(raw: Any, base: Any) -> Character:
    """Read a whole character that stands inside another value, as a held file or the companion in a change does."""
    return _make_character(_without_header(_read_character(raw, base)), base)


def _read_exchange(raw: Any, base: Any) -> ExchangeHistory:
    return ExchangeHistory(**_read_exchange_keys(raw, base))


def _read_held_file(raw: Any, base: Any) -> HeldFile:
    fields = _read_held_file_keys(raw, base)
    if not {"member", "file"} <= fields.keys():
        raise InvalidContent('a held file needs the keys "member" and "file"')
    return HeldFile(**fields)


_read_changes = list_reader(change_reader(_read_lone_character))
_read_exchange_keys = fields_reader(field_types(ExchangeHistory) | {"changes": list}, changes=_read_changes)
_read_held_file_keys = fields_reader(field_types(HeldFile), file=_read_lone_character, changes=_read_changes)
# Companions and a cast are read later, once their owner or their Table has been read.
_read_character = fields_reader(_HEADER_KEYS | file_keys(Character), companions=leave_unread, exchange=_read_exchange)
_read_companion = fields_reader(file_keys(Character), companions=leave_unread, exchange=_read_exchange)
_read_member = fields_reader(_MEMBER_KEYS, companions=leave_unread, exchange=_read_exchange)
_read_setting = fields_reader(_HEADER_KEYS | field_types(Setting))
_read_table = fields_reader(
    _HEADER_KEYS | field_types(Table) | {"portraits": tuple[bytes, ...]},
    cast=leave_unread,
    held_files=list_reader(_read_held_file),
)


@cache
def default_setting() -> Setting:
    """Return the shipped default Setting, on which other Settings build."""
    return Setting(
        **_without_header(_read_setting(parse((RESOURCES / "settings" / "default.json").read_bytes()), None))
    )


def read_bytes(path: Path) -> bytes:
    """Return the bytes of a file, or raise `FileError` if the file cannot be read or is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise FileError(path, error) from None
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, "the file is over 64 MB, which is the most that davegui reads")
    return data


def load(path: Path, data: bytes | None = None, fit: bool = True) -> FileValue:
    """Load a character, Setting or Table from a file, or from `data` if the file has been read already.

    With `fit`, oversized portraits are shrunk. A caller that shows no portraits turns `fit` off, and so avoids loading
    Qt.
    """
    try:
        value = decode(read_bytes(path) if data is None else data)
    except InvalidContent as error:
        raise FileError(path, error) from None
    return with_shrunk_portraits(value) if fit else value


def _find_portraits(value: FileValue) -> Iterator[tuple[Address, bytes]]:
    """Yield the address and bytes of every portrait in a value, including the empty ones."""
    holders: list[tuple[Address, Character | Creature]] = []
    if isinstance(value, Setting):
        holders += [(("creatures", index), creature) for index, creature in enumerate(value.creatures)]
    elif isinstance(value, Table):
        holders += [(("cast", index), character) for index, character in enumerate(value.cast)]
        for place, encounter in enumerate(value.encounters):
            packs = enumerate(encounter.creatures)
            holders += [(("encounters", place, "creatures", index, "creature"), pack.creature) for index, pack in packs]
    else:
        holders.append(((), value))
    for address, holder in holders:
        yield (*address, "portrait"), holder.portrait
        if isinstance(holder, Character):
            for index, companion in enumerate(holder.companions):
                yield (*address, "companions", index, "portrait"), companion.portrait


def with_shrunk_portraits(value: FileValue) -> FileValue:
    """Return the value with every oversized portrait shrunk.

    This holds a picture that was put into a file by hand to the same limits as a picture that is chosen in the app.
    """
    pictures = {address: picture for address, picture in _find_portraits(value) if picture}
    if not pictures:
        return value
    from davegui.storage.portraits import within_limits  # imported late, because it loads Qt

    shrunk = {picture: within_limits(picture) for picture in set(pictures.values())}
    for address, picture in pictures.items():
        if shrunk[picture] != picture:
            value = put_at(value, address, shrunk[picture])
    return value


def decode(data: bytes) -> FileValue:
    """Return the character, Setting or Table that the bytes of a file hold, upgraded if the file is old."""
    raw = parse(data)
    written = value_of_key(raw, "format")
    kind = _TYPE_BY_FORMAT.get(plain_spelling(written)) if type(written) is str else None
    if kind is None:
        found = 'it has no "format" key' if written is None else f'its "format" is {describe_json(written)}'
        raise InvalidContent(f"not a davegui file: {found}, and must be one of {', '.join(FORMATS.values())}")
    # Check the version before reading other keys, because a newer file may have keys that this app does not know.
    version = _peek_at_key(raw, "version", 1)
    if version > VERSION:
        raise FileTooNew(f"saved by a newer davegui (file version {version}); update the app to open it")
    return _read_file(raw, kind) if version == VERSION else _read_old_file(raw, kind, version)


def _read_old_file(raw: Any, kind: type, version: int) -> FileValue:
    """Convert the parsed JSON of a file of version 1 or 2 to the value that it means today."""
    from davegui.storage import dice_migration, migration, notes_migration, table_migration  # Most starts need none.

    if version == 1:
        migration.upgrade_rule_numbers(raw)
    if version == 2:
        notes_migration.upgrade_keys(raw)
    dice_migration.upgrade_keys(raw)
    value = _read_file(raw, kind)
    if version == 1:
        value = migration.upgrade_characters(value)
    value = migration.with_shipped_art(value)
    if isinstance(value, Table):
        table = dice_migration.with_scored_dice(table_migration.upgrade_table(value))
        return table_migration.with_waiting_hits_applied(table)
    return dice_migration.with_scored_test(value) if isinstance(value, Character) else value


def _read_file(raw: Any, kind: type) -> FileValue:
    """Convert the parsed JSON of a whole file to a value of the given type."""
    base = Defaults(default_setting(), patched=kind is Setting and _peek_at_key(raw, "builds_on_default", True))
    if kind is Character:
        return _read_lone_character(raw, base)
    if kind is Setting:
        return _make_setting(_without_header(_read_setting(raw, base)))
    from davegui.storage.table_migration import mark_own_creatures

    mark_own_creatures(raw)
    return _make_table(_without_header(_read_table(raw, base)), base)


def _peek_at_key(raw: Any, name: str, default: Any) -> Any:
    """Read, ahead of the other keys, one key that decides how they are read."""
    return _read_deciding_keys({name: value_of_key(raw, name)}, None).get(name, default)


def _without_header(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in _HEADER_KEYS}


def _with_default_id(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields with an id made from the name, if they have no id. The file keeps that id from then on."""
    return {"id": id_from_name(fields["name"]), **fields} if name_key(fields.get("name", "")) else fields


def _read_character_list(name: str, raw_list: Any, read: Callable[[Any], Character]) -> tuple[Character, ...]:
    """Read a list of characters. An error is reported as being under the key `name`."""
    read_list = fields_reader({name: list}, **{name: list_reader(lambda raw, _: read(raw))})
    found: tuple[Character, ...] = read_list({name: raw_list}, None).get(name, ())
    return found


@lru_cache(maxsize=CACHED_CHARACTERS)
def _first_equal_build(build: Build) -> Build:
    """Return the equal Build that was read earlier, if there is one.

    The rules cache their results by Build. If a file is read twice, each lookup would otherwise compare two copies.
    Builds have a cache of their own, because the lines of a long journal would push them out of a shared cache.
    """
    return build


def _make_character(fields: dict[str, Any], base: Defaults) -> Character:
    """Build a character and its companions. Fields that the file leaves out are those of a new character."""
    default = base.default
    raw_list = fields.pop("companions", None)
    character = new_character(default)
    if "species" in fields or name_key(fields.get("setting", default.name)) != name_key(default.name):
        character = choose_species(character, default, fields.get("species"))
    character = with_item_ids(with_keys(character, {"setting_id": "", **_with_default_id(fields)}))
    character = replace(character, build=_first_equal_build(character.build))
    if raw_list in (None, []):
        return character

    def read_one(raw: Any) -> Character:
        return _make_companion(_read_companion(raw, base), character, base)

    companions = _read_character_list("companions", raw_list, read_one)
    return replace(character, companions=with_unique_ids(companions))


def _make_companion(fields: dict[str, Any], owner: Character, base: Defaults) -> Character:
    """Build a companion, which by default is a Co-Star and shares its owner's Setting and rules."""
    if fields.get("companions"):
        raise InvalidContent("a companion cannot have companions of its own")
    defaults = {"rank": "co-star", **fields_from_owner(owner)}
    if "setting" in fields:
        del defaults["setting_id"]
    return _make_character(defaults | fields, base)


def _make_setting(fields: dict[str, Any]) -> Setting:
    """Build a Setting, adding whatever it inherits from the default Setting."""
    default = default_setting()
    whole = merge_with_default(Setting(**{"rules": default.rules, **_with_default_id(fields)}), default)
    return replace(whole, **{name: fields[name] for name in WORD_LISTS if name in fields})


def _make_table(fields: dict[str, Any], base: Defaults) -> Table:
    raw_list, portraits = fields.pop("cast", None), fields.pop("portraits", ())
    table = Table(**{"rules": base.default.rules, **_with_default_id(fields)})

    def read_one(raw: Any) -> Character:
        return _make_member(_without_header(_read_member(raw, base)), table, portraits, base)

    cast = _read_character_list("cast", raw_list, read_one)
    return made_consistent(replace(table, cast=cast))


def _make_member(fields: dict[str, Any], table: Table, portraits: tuple[bytes, ...], base: Defaults) -> Character:
    """Build a member of a Table, which takes its rules and its portrait from the Table."""
    if fields.get("rules", table.rules) != table.rules:
        raise InvalidContent("""a member has "rules" that differ from the Table's; a Table has one set for all""")
    if number := fields.pop("portrait_number", 0):
        if number > len(portraits):
            raise InvalidContent(f'"portrait_number" is {number}, but the Table has {len(portraits)} portraits')
        fields["portrait"] = portraits[number - 1]
    if "setting" not in fields:
        fields = {"setting": table.setting, "setting_id": table.setting_id, **fields}
    return _make_character({"rules": table.rules, **fields}, base)


def with_save_time(value: V) -> V:
    """Return a character with this moment as its time of saving, by which a Table recognises an older file."""
    if not isinstance(value, Character):
        return value
    return put_at(value, ("exchange", "saved"), datetime.now(UTC).isoformat(timespec="microseconds"))


def encode(value: FileValue) -> bytes:
    """Return a character, Setting or Table as the bytes of a JSON file.

    Every key is written, in the order in which it is declared, so that two saves are easy to compare.
    """
    if isinstance(value, Setting):
        body = _setting_fields(value)
    elif isinstance(value, Table):
        body = _table_fields(value)
    else:
        body = _flat_fields(value)
    whole = {"format": FORMATS[type(value)], "version": VERSION, **body}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"


def _flat_fields(holder: Character | Creature) -> dict[str, Any]:
    """Return the fields to write for a character or a creature, with those of its `Build` in place of the Build."""
    body: dict[str, Any] = {}
    for name, value in asdict(holder).items():
        body |= asdict(value) if name == "build" else {name: value}
    if isinstance(holder, Character):
        body["companions"] = [_flat_fields(companion) for companion in holder.companions]
        if holder.exchange.changes:
            body["exchange"] = replace(holder.exchange, changes=_writable_changes(holder.exchange.changes))
    return body


def _writable_changes(changes: tuple[Change, ...]) -> tuple[Change, ...]:
    """Return the changes with each companion in them replaced by its fields to write."""

    def flat(value: object) -> object:
        return _flat_fields(value) if isinstance(value, Character) else value

    return tuple(replace(change, before=flat(change.before), after=flat(change.after)) for change in changes)


def _setting_fields(setting: Setting) -> dict[str, Any]:
    """Return the fields to write for a Setting, leaving out what it inherits from the default Setting."""
    default = default_setting()
    body = asdict(own_part(setting, default))
    body["creatures"] = [_flat_fields(creature) for creature in body["creatures"]]
    if not setting.builds_on_default:
        return body
    numbers = {name: getattr(setting.rules, name) for name in RULE_LABELS}
    body["rules"] = {name: number for name, number in numbers.items() if number != getattr(default.rules, name)}
    # A word list that the Setting has emptied must be written, because a missing list means the default's list.
    inherited = [name for name in WORD_LISTS if getattr(setting, name) == getattr(default, name)]
    omitted_if_empty = (*CATEGORIES, *inherited)
    return {name: value for name, value in body.items() if value or name not in omitted_if_empty}


def _table_fields(table: Table) -> dict[str, Any]:
    """Return the fields to write for a Table. Each portrait is written once, in a list that the members refer to."""
    body = asdict(table)
    body["encounters"] = [_encounter_fields(encounter) for encounter in table.encounters]
    portraits: dict[bytes, int] = {}
    body["cast"] = [_member_fields(character, portraits) for character in table.cast]
    body["held_files"] = [
        asdict(held) | {"file": _flat_fields(held.file), "changes": _writable_changes(held.changes)}
        for held in table.held_files
    ]
    body["portraits"] = list(portraits)
    return body


def _encounter_fields(encounter: Encounter) -> dict[str, Any]:
    groups = [asdict(group) | {"creature": _flat_fields(group.creature)} for group in encounter.creatures]
    return asdict(encounter) | {"creatures": groups}


def _member_fields(character: Character, portraits: dict[bytes, int]) -> dict[str, Any]:
    """Return the fields to write for a Table's member, and add its portrait to the numbered `portraits`."""
    body = _flat_fields(character)
    del body["rules"], body["portrait"]
    if character.portrait:
        body["portrait_number"] = portraits.setdefault(character.portrait, len(portraits) + 1)
    return body
