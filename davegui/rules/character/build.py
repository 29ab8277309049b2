"""The `Build` value: everything that was chosen, earned and bought for a character or a creature."""

from typing import Annotated, Any, Protocol, TypeVar

from msgspec.structs import replace

from davegui.rules.basics.effects import Power
from davegui.rules.basics.entries import Boon, Edge, Gear, Quality, Secret, Species, Strangecraft
from davegui.rules.basics.stats import Stat, Stats
from davegui.rules.basics.values import Amount, Between, Count, Value, put_at

_TERMINAL = Power("terminal")


class Award(Value, frozen=True):
    """An amount of XP that was given to a character."""

    xp: Amount = 0
    note: str = ""
    date: str = ""
    session: Count = 0  # the number of the game session that the XP is for, or 0 if it is not for one
    from_change: str = ""  # the id of the Table's change that brought the award, if one did


class Payment(Value, frozen=True, omit_defaults=True):
    """One line in the ledger of money: an amount that was gained or, if it is negative, spent."""

    amount: Amount = 0
    reason: str = ""  # what was bought or sold, or "" for an amount that somebody typed
    from_change: str = ""  # the id of the Table's change that brought the money, if one did


class Purchase(Value, frozen=True):
    """One thing that was bought with XP. `xp` is the price that was paid, even if prices have changed since."""

    xp: Count = 0
    note: str = ""
    date: str = ""
    stat: Stat | None = None
    boon: Boon | None = None
    replaces: str = ""
    edge: Edge | None = None
    secret: Secret | None = None
    energy: Annotated[int, Between(0, 9_999)] = 0
    language: str = ""
    awards_before: Count | None = None  # how many awards the ledger had at the time, which orders the lines of one day

    @property
    def entry(self) -> Boon | Edge | Secret | None:
        """The Boon, Edge or Secret that was bought, or None if the purchase is something else."""
        return self.boon or self.edge or self.secret


class Wish(Value, frozen=True):
    """An item on the wish list: either something to buy with XP, or a Quality for a piece of gear."""

    purchase: Purchase | None = None
    quality: Quality | None = None
    item_id: str = ""  # the piece of gear that the Quality is for
    item: str = ""  # what the gear was called when the wish was made
    legend: str = ""  # what the gear is to be called as a Trademark Item


class Spares(Value, frozen=True):
    """Entries that the character once had and that no Setting lists. They have no effect, but can be taken again."""

    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()
    secrets: tuple[Secret, ...] = ()
    qualities: tuple[Quality, ...] = ()
    gear: tuple[Gear, ...] = ()


class Build(Value, frozen=True, kw_only=True):
    """What a character or a creature is built from. In a file, these keys stand beside the character's other keys."""

    species: Species | None = None
    species_boons: tuple[Boon, ...] = ()
    species_edges: tuple[Edge, ...] = ()
    stats: Stats = Stats()  # this field and the next five hold what was chosen at creation
    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()  # an Edge is listed twice for its second grade
    craft: Strangecraft | None = None
    secrets: tuple[Secret, ...] = ()
    languages: tuple[str, ...] = ()
    awards: tuple[Award, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    wishes: tuple[Wish, ...] = ()
    gear: tuple[Gear, ...] = ()
    spares: Spares = Spares()
    money_change: Amount = 0  # the money gained minus the money spent since creation
    payments: tuple[Payment, ...] = ()  # the ledger of `money_change`, which older and typed files lack
    types: tuple[str, ...] = ()  # the enemy types that Bane recognizes it as, such as "Undead"
    incorporeal: bool = False  # whether only magic and Ghost-Touch can harm it
    terminal: bool = False  # whether it is Terminal by nature, as a zombie is
    extra_energy: Annotated[int, Between(-9_999, 9_999)] = 0  # added to a Star's maximum Energy, past the cap
    extra_wounds: Annotated[int, Between(-99, 99)] = 0  # added to the Wounds that Knock it Out

    @property
    def is_terminal_by_nature(self) -> bool:
        """Whether the creature is marked as Terminal, or is of a Species that always is."""
        return self.terminal or (self.species is not None and _TERMINAL in self.species.effects)


class _HasBuild(Protocol):
    """A character or a creature."""

    @property
    def build(self) -> Build: ...


Built = TypeVar("Built", bound=_HasBuild)


def with_build(holder: Built, **fields: Any) -> Built:
    """Return the character or creature with these fields of its `Build` replaced."""
    return put_at(holder, ("build",), replace(holder.build, **fields))
