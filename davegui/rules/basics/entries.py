"""The things that a Setting lists and a character takes a copy of."""

from typing import Annotated, Literal, TypeVar

from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Attack, Choice, Cost, Effect, Rounds
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.stats import ANY_ARMOR, Code, DamageKind, Range, Stat
from davegui.rules.basics.values import Between, Count, Value, key
from davegui.rules.basics.words import joined

F = TypeVar("F")

Credit = Literal["book", "book-name", "ours", "own"]
CREDIT_WORDS: dict[Credit, str] = {
    "book": "From the book",
    "book-name": "The book's name, with davegui's details",
    "ours": "Written for davegui",
    "own": "Written at your table",
}


class Entry(Value, frozen=True):
    name: str = ""
    text: str = ""
    source: Credit = "own"
    effects: tuple[Effect, ...] = ()
    choice: str = ""  # the taker's answer to a Choice
    id: str = ""
    tags: tuple[str, ...] = ()  # other words that somebody might search for it by
    directors_only: bool = False  # kept out of the players' pickers, handbook and copy of the Setting

    @property
    def identity(self) -> str:
        return self.id or id_of(self.name)

    def is_same(self, other: "Entry") -> bool:
        """Whether the two are copies of one entry, though one may be older or renamed."""
        return type(self) is type(other) and (self.identity == other.identity or key(self.name) == key(other.name))

    def at_grade(self, grade: int) -> list[Effect]:
        return [effect for effect in self.effects if grade > 1 or not effect.second_grade]

    def each(self, kind: type[F], grade: int = 1) -> list[F]:
        """Its owner's effects of that kind."""
        return [e for e in self.at_grade(grade) if not e.conferred and isinstance(e, kind)]  # type: ignore[misc]

    def confers(self, grade: int = 1) -> tuple[Effect, ...]:
        """The effects of the condition that its ability gives."""
        return tuple(replace(e, conferred=False, second_grade=False) for e in self.at_grade(grade) if e.conferred)

    @property
    def question(self) -> Choice | None:
        return next(iter(self.each(Choice)), None)

    @property
    def title(self) -> str:
        name = self.name.strip() or "Unnamed"
        return f"{name} ({self.choice})" if self.choice else name


class Boon(Entry, frozen=True):
    stat: Stat | None = None


class Edge(Entry, frozen=True):
    """`text` is the benefit. An Edge that has a `second` grade can be taken twice."""

    drawback: str = ""
    second: str = ""
    grade_names: tuple[str, ...] = ()

    @property
    def grades(self) -> int:
        return 2 if self.second or any(effect.second_grade for effect in self.effects) else 1


class Species(Entry, frozen=True):
    drawback: str = ""


class Quality(Entry, frozen=True):
    pass


class Strangecraft(Entry, frozen=True):
    weakness: str = ""


class Secret(Entry, frozen=True):
    craft: str = ""
    cost: Cost = 0  # Energy for each use
    invests: Cost = 0  # Energy off the maximum, for one that is always on
    stronger: str = ""  # what it does at the stronger grade

    def at_grade(self, grade: int) -> list[Effect]:
        """A stronger attack or ability takes the place of the plain one, and of what that confers."""
        effects = super().at_grade(grade)
        bettered = {type(e) for e in effects if e.second_grade and isinstance(e, Attack | Ability)}
        return [e for e in effects if e.second_grade or (Ability if e.conferred else type(e)) not in bettered]

    @property
    def price(self) -> str:
        cost = f"{self.cost} Energy" if self.cost else ""
        invests = f"invests {self.invests} Energy" if self.invests else ""
        return joined(", ", cost, invests) or "free"


class Condition(Entry, frozen=True):
    """Something that is true of a character for a while."""

    rounds: Rounds = 0  # 0 until it is removed; on a character, those that are left


GearKind = Literal["weapon", "armor", "shield", "heirloom", "other"]
GEAR_WORDS: dict[GearKind, str] = {
    "weapon": "Weapon",
    "armor": "Armor",
    "shield": "Shield",
    "heirloom": "Heirloom",
    "other": "Other",
}
GearUse = Literal["none", "ration", "restorative", "healing", "attack"]
USE_WORDS: dict[GearUse, str] = {
    "none": "Not used up",
    "ration": "A Ration",
    "restorative": "A restorative",
    "healing": "Healing",
    "attack": "Used up by an attack",
}


class Gear(Entry, frozen=True):
    kind: GearKind = "other"
    base: str = ""  # what it was sold as, which a name of legend does not change
    price: Count = 0
    quantity: Count = 1
    equipped: bool = True  # wielded, worn or attuned
    code: Code = "green"
    range: Range = "close"
    damage: DamageKind = "physical"
    stat: Stat | None = None  # None for the Setting's Stat at that range
    bladed: bool = False
    throwable: bool = False
    contaminates: bool = False
    armor: Annotated[int, Between(0, ANY_ARMOR)] = 0
    use: GearUse = "none"
    restores: Cost = 0  # Energy, for a healing item
    qualities: tuple[Quality, ...] = ()
    altered: tuple[str, ...] = ()  # the fields that its owner has changed, which a Setting's corrections leave alone

    @property
    def in_use(self) -> bool:
        return self.quantity > 0 and (self.equipped or self.kind == "other")

    @property
    def piece(self) -> "Gear":
        """One of it, however many there are and whether or not it is in hand. Identical items have equal pieces."""
        unmarked = replace(self, id="", tags=(), directors_only=False, altered=())
        return replace(unmarked, quantity=1, equipped=True, base=self.base or self.name)


class Concept(Entry, frozen=True):
    """An archetype, and the seed of a random character: what suits it, by name, with the best Stat first."""

    plays: str = ""  # what it is like to play
    stats: tuple[Stat, ...] = ()
    boons: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
