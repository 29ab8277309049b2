"""Boons, Edges and Secrets that players write for themselves."""

from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Refused, key, unused_name
from davegui.rules.building import creation
from davegui.rules.character.character import Character
from davegui.rules.character.traits import at_creation, traits
from davegui.rules.setting.setting import SHELF_OF, SHELVES, Setting, find, offered


def is_own(setting: Setting, entry: Entry) -> bool:
    return entry.source == "own" and find(setting, SHELF_OF[type(entry)], entry.name) is None


def blank(
    c: Character, setting: Setting, pick: creation.Pick, stat: Stat | None = None, bought: bool = False
) -> Boon | Edge | Secret:
    """A new entry to fill in. A Boon starts out under a Stat that has room for it."""
    has = traits(c if bought else at_creation(c))
    name = unused_name(
        f"My {SHELVES[pick].__name__}", (*traits(c).names, *(n for n in offered(setting, pick) if n[:3] == "my "))
    )
    if pick == "boons":
        return Boon(name, stat=stat or next((s for s in STATS if not creation.at_cap(c, has, s)), STATS[0]))
    return Edge(name) if pick == "edges" else Secret(name, craft=c.craft.name if c.craft else "")


def revise(c: Character, setting: Setting, old: Entry, new: Entry) -> Character:
    """Entries are told apart by name, so a new name must be free."""
    if key(new.name) != key(old.name):
        if not key(new.name):
            raise Refused("It needs a name.")
        if key(new.name) in map(key, (e.name for _, e in creation.held_entries(c))) or find(
            setting, SHELF_OF[type(new)], new.name
        ):
            raise Refused(f"Something is already called {new.name}.")
    return creation.rewrite(c, old, new)
