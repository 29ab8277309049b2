"""Updates a character to the current version of its Setting, and keeps what its owner has changed."""

from functools import partial

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.rule_numbers import RULE_LABELS, Numbers
from davegui.rules.basics.values import name_key, put_at
from davegui.rules.building.creation import choose_species, update_entries
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.rules.setting.setting import E, Setting, is_struck, original_of

# The fields of gear that always belong to its owner, so that a Setting never updates them.
_OWNER_FIELDS = ("item_id", "quantity", "equipped", "qualities", "choice", "charges_used", "shots_used")
# The fields of an entry that do not change what it is or does.
_BOOKKEEPING_FIELDS = ("source", "id", "tags", "art", "directors_only", "directors_notes", "base", "altered")


def _changed_fields(old: Entry, new: Entry) -> list[str]:
    fields = (name for name in old.__struct_fields__ if name not in _BOOKKEEPING_FIELDS)
    return [name for name in fields if getattr(old, name) != getattr(new, name)]


def _current_version(setting: Setting, entry: E) -> E | None:
    """Return the Setting's version of an entry as players get it, or None if the Setting lacks it or has struck it."""
    original = original_of(setting, entry)
    return None if original is None or is_struck(setting, original) else setting.hidden_names.for_players(original)


def _updated_entry(setting: Setting, entry: Entry) -> Entry:
    """Return the Setting's current version of `entry`, with the player's choice and the Director's notes kept."""
    original = _current_version(setting, entry)
    if original is None:
        return entry
    newer = replace(original, choice=entry.choice, directors_notes=entry.directors_notes)
    return newer if _changed_fields(entry, newer) or newer.source != entry.source else entry


def _is_custom_gear(item: Gear) -> bool:
    """Return whether the player wrote the item, and did not get it from a Setting's shop."""
    return item.source == "own" and not item.base


def _updated_gear(setting: Setting, item: Gear) -> Gear:
    """Return `item` with the Setting's corrections.

    What belongs to the owner is kept: a name of its own and its description, its Qualities, and any altered fields.
    """
    original = _current_version(setting, replace(item, name=item.base or item.name))
    if original is None or _is_custom_gear(item):
        return item
    owner_fields = [*_OWNER_FIELDS, *item.altered]
    if name_key(item.name) != name_key(item.base or original.name):
        owner_fields += ["name", "text"]
    corrected = {name: getattr(original, name) for name in _changed_fields(item, original) if name not in owner_fields}
    return replace(item, base=original.name, source=original.source, **corrected) if corrected else item


def _with_companions(character: Character) -> list[Character]:
    """Return the character, and those of its companions who have not been moved to another Setting."""
    return [
        character,
        *(each for each in character.companions if name_key(each.setting) == name_key(character.setting)),
    ]


def _updated_numbers(character: Character, setting: Setting, at_table: bool) -> Numbers:
    """Return the Setting's rule numbers, except for those that were set on the character itself.

    A member of a Table and its companions keep all the numbers that they have.
    """
    if at_table:
        return character.rules
    overrides = {name: getattr(character.rules, name) for name in character.own_rules if name in RULE_LABELS}
    return replace(setting.rules, **overrides)


def update_from_setting(character: Character, setting: Setting) -> Character:
    """Update the character and its companions to the Setting's current entries and numbers.

    Every choice is kept, even one that the Setting no longer offers.
    """
    updated = {
        each: _updated_character(each, setting, _updated_numbers(each, setting, bool(character.seat)))
        for each in _with_companions(character)
    }
    return replace(updated[character], companions=tuple(updated.get(each, each) for each in character.companions))


def _updated_character(character: Character, setting: Setting, rules: Numbers) -> Character:
    """Return one character, without regard to its companions, updated to the Setting and to `rules`."""
    setting = as_offered_to(character, setting)
    new = replace(character, setting=setting.name, setting_id=setting.id, rules=rules)
    new = update_entries(new, partial(_updated_entry, setting))
    new = with_build(new, gear=tuple(_updated_gear(setting, item) for item in new.build.gear))
    if new.build.species != character.build.species:
        answers = {name_key(entry.name): entry.choice for entry in (*new.build.species_boons, *new.build.species_edges)}
        new = choose_species(new, setting, new.build.species)
        for name in ("species_boons", "species_edges"):
            free_entries = tuple(
                replace(entry, choice=answers.get(name_key(entry.name), "")) for entry in getattr(new.build, name)
            )
            new = put_at(new, ("build", name), free_entries)
    return new


def blank_like(character: Character) -> Character:
    """Return a character with nothing chosen yet, but with the same player, rank, campaign and game clock."""
    kept = ("player", "rank", "directors", "setting", "setting_id", "own_rules", "rules")
    return Character(play=PlayState(hours=character.play.hours), **{name: getattr(character, name) for name in kept})


def with_owner_changes_noted(old: E, new: E) -> E:
    """Return `new`, which its owner has just edited from `old`, with the edited fields added to `altered`.

    This applies only to gear from a shop. It stops the Setting from correcting those fields later.
    """
    if not isinstance(new, Gear) or _is_custom_gear(new):
        return new
    edited = (name for name in _changed_fields(old, new) if name not in (*_OWNER_FIELDS, "name"))
    return replace(new, altered=tuple(sorted({*new.altered, *edited})))
