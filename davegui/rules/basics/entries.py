"""Entries: the Boons, Edges, gear and other things that a Setting lists and that a character takes copies of."""

from typing import Annotated, Literal, TypeVar

from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Attack, Choice, Cost, Effect, Rounds, Targets
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.stats import ANY_ARMOR, DamageCode, DamageKind, Range, Rating, Stat
from davegui.rules.basics.values import Between, Count, Value, name_key
from davegui.rules.basics.words import joined

F = TypeVar("F")

Credit = Literal["book", "book-name", "ours", "own"]
CREDIT_WORDS: dict[Credit, str] = {
    "book": "From the book",
    "book-name": "Named in the book; the details are davegui's",
    "ours": "Written for davegui",
    "own": "Written at your table",
}


class Entry(Value, frozen=True):
    """The base class of everything that a Setting lists, such as a Boon or a piece of gear."""

    name: str = ""
    text: str = ""
    source: Credit = "own"
    effects: tuple[Effect, ...] = ()
    choice: str = ""  # the player's answer to the entry's Choice effect
    id: str = ""
    tags: tuple[str, ...] = ()  # other words that somebody might search for it by
    directors_only: bool = False  # kept out of the players' pickers, handbook and copy of the Setting
    art: str = ""  # the name of a shipped icon, or "" for a default
    directors_notes: str = ""  # text that no player gets

    @property
    def identity(self) -> str:
        """The entry's id, or an id derived from its name if it has none."""
        return self.id or id_from_name(self.name)

    def is_same(self, other: "Entry") -> bool:
        """Return whether the two are copies of the same entry, even if one of them is older or was renamed."""
        return type(self) is type(other) and (
            self.identity == other.identity or name_key(self.name) == name_key(other.name)
        )

    def at_grade(self, grade: int) -> list[Effect]:
        """Return the effects that apply at `grade`. Second-grade effects are left out at grade 1."""
        return [effect for effect in self.effects if grade > 1 or not effect.second_grade]

    def effects_of(self, kind: type[F], grade: int = 1) -> list[F]:
        """Return the effects of type `kind` that apply to the entry's owner, so not those of a condition it gives."""
        owners_effects = [effect for effect in self.at_grade(grade) if not effect.conferred]
        return [effect for effect in owners_effects if isinstance(effect, kind)]

    def conferred_effects(self, grade: int = 1) -> tuple[Effect, ...]:
        """Return the effects of the condition that the entry's ability gives to its target."""
        return tuple(
            replace(effect, conferred=False, second_grade=False) for effect in self.at_grade(grade) if effect.conferred
        )

    @property
    def question(self) -> Choice | None:
        """The Choice effect that the player must answer on taking this entry, if it has one."""
        return next(iter(self.effects_of(Choice)), None)

    @property
    def open_question(self) -> Choice | None:
        """The entry's question, if it has one that the player has not answered."""
        return None if self.choice.strip() else self.question

    @property
    def title(self) -> str:
        """The name to display, with the player's choice in brackets, such as "Bane (Robots)"."""
        name = self.name.strip() or "Unnamed"
        return f"{name} ({self.choice})" if self.choice else name


class Boon(Entry, frozen=True):
    """A skill or talent that belongs to one Stat."""

    stat: Stat | None = None


class Edge(Entry, frozen=True):
    """A benefit that comes with a drawback. `text` is the benefit. An Edge with a `second` grade can be taken twice."""

    drawback: str = ""
    second: str = ""
    grade_names: tuple[str, ...] = ()

    @property
    def grades(self) -> int:
        """The number of times that the Edge can be taken, which is 1 or 2."""
        return 2 if self.second or any(effect.second_grade for effect in self.effects) else 1


class Species(Entry, frozen=True):
    """A kind of being, which may require a Stat, grant free Boons or Edges, and have a drawback."""

    drawback: str = ""


class Quality(Entry, frozen=True):
    """A special property that is placed in a socket of a Trademark Item."""


class Strangecraft(Entry, frozen=True):
    """A school of supernatural powers, which are called Secrets. An Edge gives access to it."""

    weakness: str = ""


class Secret(Entry, frozen=True):
    """A power of a Strangecraft. It either costs Energy at each use, or is always on and invests Energy."""

    craft: str = ""
    cost: Cost = 0  # Energy for each use
    invests: Cost = 0  # taken off the maximum Energy, for a Secret that is always on
    stronger: str = ""  # what it does at the stronger grade

    def at_grade(self, grade: int) -> list[Effect]:
        """Return the effects that apply at `grade`.

        A stronger attack or ability replaces the plain one. Replacing an ability also removes the effects of the
        condition that the plain ability gives.
        """
        effects = super().at_grade(grade)
        upgraded = {type(effect) for effect in effects if effect.second_grade and isinstance(effect, Attack | Ability)}

        def is_replaced(effect: Effect) -> bool:
            belongs_to = Ability if effect.conferred else type(effect)
            return not effect.second_grade and belongs_to in upgraded

        return [effect for effect in effects if not is_replaced(effect)]

    @property
    def price(self) -> str:
        """The cost as text, such as "3 Energy", "invests 2 Energy" or "free"."""
        cost = f"{self.cost} Energy" if self.cost else ""
        invests = f"invests {self.invests} Energy" if self.invests else ""
        return joined(", ", cost, invests) or "free"


class Condition(Entry, frozen=True):
    """A temporary state of a character, with effects that apply while it lasts."""

    rounds: Rounds = 0  # how long it lasts, or 0 for until it is removed; on a character, the rounds that are left
    giver: Count = 0  # in a fight at a Table, the seat of the fighter whose turns count the rounds down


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
    """A weapon, suit of armor, shield, Heirloom or other item. On a character it is a stack of `quantity` pieces."""

    kind: GearKind = "other"
    item_id: str = ""  # tells this item from its owner's other items, while `id` is that of the Setting's entry
    base: str = ""  # the name that it was sold under, which stays when its owner renames it
    price: Count = 0
    quantity: Count = 1
    equipped: bool = True  # wielded, worn or attuned
    code: DamageCode = "green"
    range: Range = "close"
    damage: DamageKind = "physical"
    stat: Stat | None = None  # the Stat to attack with, or None for the Setting's Stat at that range
    bladed: bool = False
    throwable: bool = False
    contaminates: bool = False
    armor: Annotated[int, Between(0, ANY_ARMOR)] = 0
    use: GearUse = "none"
    restores: Cost = 0  # Energy, for a healing item
    qualities: tuple[Quality, ...] = ()
    altered: tuple[str, ...] = ()  # the fields that its owner has changed, which a Setting's corrections leave alone
    targets: Targets = 1
    charges: Cost = 0  # how many charges one piece holds, or 0 if the item does not count charges
    shots: Cost = 0  # how many shots one piece of a weapon comes with, or 0 if its ammunition is not counted
    charges_used: Count = 0
    shots_used: Count = 0
    for_sale: bool = True  # False for gear that has no price, which can be given but not bought

    def price_text(self, currency: str = "") -> str:
        """Return the price with the currency after it, such as "1,200 Units", or "Not for sale"."""
        return joined(" ", f"{self.price:,}", currency) if self.for_sale else "Not for sale"

    @property
    def uses_left(self) -> int:
        """How many more times the item can be used up: its charges if it counts charges, or else its pieces."""
        return max(0, self.charges * self.quantity - self.charges_used) if self.charges else self.quantity

    @property
    def in_use(self) -> bool:
        """Whether at least one piece is left and it is equipped. Gear of the kind "other" need not be equipped."""
        return self.quantity > 0 and (self.equipped or self.kind == "other")

    @property
    def is_part_of_body(self) -> bool:
        """Whether the gear stands for a part of a creature, such as its teeth or its hide, and so is never loot."""
        return self.kind in ("weapon", "armor") and not (self.price or self.qualities) and self.directors_only

    @property
    def single_piece(self) -> "Gear":
        """One piece of this gear, regardless of quantity and of being equipped. Identical items give equal pieces."""
        unmarked = replace(self, id="", tags=(), directors_only=False, altered=(), charges_used=0, shots_used=0)
        return replace(unmarked, art="", item_id="", quantity=1, equipped=True, base=self.base or self.name)


class Concept(Entry, frozen=True):
    """An archetype, which is also the starting point of a random character.

    It refers to the Setting's entries by name. Whatever it leaves out is chosen as "Finish for me" would choose it.
    """

    plays: str = ""  # what it is like to play
    stats: tuple[Stat, ...] = ()  # best first
    boons: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()  # an Edge is listed twice for its second grade
    gear: tuple[str, ...] = ()
    ratings: tuple[Rating, ...] = ()  # the rating of each of `stats`, in the same order
    species: str = ""
    secrets: tuple[str, ...] = ()  # the first one decides the Strangecraft
    languages: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()  # answers to Choice effects; each goes to the entry that suggests it


# The fields of a concept that list other entries by name. Each is named after the Setting's list of those entries.
CONCEPT_LISTS: tuple[Literal["boons", "edges", "secrets", "gear"], ...] = ("boons", "edges", "secrets", "gear")
