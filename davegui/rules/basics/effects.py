"""The whole vocabulary of what an entry can do or demand. No code asks for an entry by name."""

from typing import Annotated, Literal

from davegui.rules.basics.stats import Code, Rating, Stat
from davegui.rules.basics.values import Between, Value
from davegui.rules.basics.words import count, listed

Cost = Annotated[int, Between(0, 9_999)]

# The rolls that the app makes by itself, and so gives Knack on unasked. On any "other" the player claims it.
RollKind = Literal["other", "close", "ranged", "hunger", "exposure"]
ROLL_WORDS: dict[RollKind, str] = {
    "other": "When the player claims it",
    "close": "To close-combat attacks",
    "ranged": "To ranged attacks",
    "hunger": "To hunger tests",
    "exposure": "To exposure tests",
}

Number = Literal[
    "energy",
    "energy-cap",
    "energy-price",
    "spark",
    "wounds",
    "natural-armor",
    "initiative",
    "speed",
    "close-damage",
    "ranged-damage",
    "money",
    "languages",
    "heirlooms",
    "session-xp",
    "rations",
    "exposure-hours",
    "recovery-days",
]
NUMBER_WORDS: dict[Number, str] = {
    "energy": "maximum Energy",
    "energy-cap": "Energy cap",
    "energy-price": "XP to raise Energy",
    "spark": "Spark pool",
    "wounds": "Wounds to be Knocked Out",
    "natural-armor": "natural Armor Rating",
    "initiative": "Initiative",
    "speed": "Speed in feet",
    "close-damage": "damage in close combat",
    "ranged-damage": "damage at range",
    "money": "starting money",
    "languages": "languages at creation",
    "heirlooms": "Heirlooms attuned",
    "session-xp": "XP each session",
    "rations": "Rations a day",
    "exposure-hours": "hours of exposure without a test",
    "recovery-days": "days to recover from Exhaustion",
}

Mechanic = Literal["shield", "strangecraft", "bane", "absorb", "reflect", "bulwark", "leech", "jackpot"]
MECHANIC_WORDS: dict[Mechanic, str] = {
    "shield": "May use a shield and Guard",
    "strangecraft": "Gives a Strangecraft and its Secrets",
    "bane": "A 6 scores more against the chosen enemy",
    "absorb": "Immune to the chosen kind of damage",
    "reflect": "Spark turns an energy attack back",
    "bulwark": "Spark stops a physical attack",
    "leech": "Dealing damage restores Energy",
    "jackpot": "Defeating a worthy foe pays money",
}


FitsRange = Literal["any", "close", "ranged"]
FITS_RANGE_WORDS: dict[FitsRange, str] = {"any": "Any", "close": "Close combat", "ranged": "Ranged"}


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    second_grade: bool = False  # on an Edge: only when it is taken twice


class Knack(BaseEffect, frozen=True):
    stat: Stat = "vigor"
    when: str = ""
    roll: RollKind = "other"

    def __str__(self) -> str:
        return f"Knack on {self.stat.title()}" + (f" when {self.when}" if self.when else "")


class Ability(BaseEffect, frozen=True):
    """Something to do at a price. It becomes a button on the Play page."""

    text: str = ""
    spark: Cost = 0
    energy: Cost = 0
    restores: Cost = 0  # Energy
    mends: Cost = 0  # Wounds

    @property
    def price(self) -> str:
        costs = [f"{cost} {name}" for cost, name in ((self.spark, "Spark"), (self.energy, "Energy")) if cost]
        return listed(costs) or "Free"

    @property
    def does(self) -> str:
        gains = []
        if self.restores:
            gains.append(f"restores {self.restores} Energy")
        if self.mends:
            gains.append(f"mends {count(self.mends, 'Wound')}")
        return f"{self.text} ({listed(gains)})" if gains else self.text

    def __str__(self) -> str:
        return f"{self.price}: {self.does}"


class Change(BaseEffect, frozen=True):
    """Adds to a number. Natural armor is the exception: the highest counts."""

    number: Number = "energy"
    by: Annotated[int, Between(-1_000_000, 1_000_000)] = 0

    def __str__(self) -> str:
        if self.number == "natural-armor":
            return f"Natural Armor Rating {self.by}"
        return f"{self.by:+,} {NUMBER_WORDS[self.number]}"


class Power(BaseEffect, frozen=True):
    """Switches on a rule that the app knows."""

    mechanic: Mechanic = "shield"

    def __str__(self) -> str:
        return MECHANIC_WORDS[self.mechanic]


class Needs(BaseEffect, frozen=True):
    stat: Stat = "vigor"
    rating: Rating = 3

    def __str__(self) -> str:
        return f"Needs {self.stat.title()} {self.rating}"


class Requires(BaseEffect, frozen=True):
    """Needs a Boon, Edge, Secret or Species."""

    name: str = ""

    def __str__(self) -> str:
        return f"Needs {self.name}"


class Grants(BaseEffect, frozen=True):
    """On a Species: a Boon or Edge of its Setting, free."""

    name: str = ""

    def __str__(self) -> str:
        return f"Gives {self.name} free"


class Choice(BaseEffect, frozen=True):
    prompt: str = ""  # completes "Choose ...", as in "an enemy type"
    advice: str = ""
    options: tuple[str, ...] = ()
    closed: bool = False  # the options are the only answers, not suggestions
    repeats: bool = False  # one item may hold the Quality again, with another answer

    def __str__(self) -> str:
        return f"Choose {self.prompt or 'a detail'}"


class Fits(BaseEffect, frozen=True):
    """On a Quality: the gear that it can go on."""

    weapon: bool = True
    armor: bool = True
    shield: bool = True
    range: FitsRange = "any"
    bladed: bool = False
    throwable: bool = False
    highest_code: Code = "red"

    @property
    def gear(self) -> str:
        traits = [word for word, needed in (("throwable", self.throwable), ("bladed", self.bladed)) if needed]
        traits += {"any": [], "close": ["close-combat"], "ranged": ["ranged"]}[self.range]
        kinds = listed((kind for kind in ("weapon", "shield", "armor") if getattr(self, kind)), "or")
        text = " ".join([*traits, kinds or "kind of gear that has not been chosen"])
        if self.highest_code != "red":
            text += f" of Code {self.highest_code.title()} or less"
        return text if text == "armor" else f"a {text}"

    def __str__(self) -> str:
        return f"Goes on {self.gear}"


Effect = Knack | Ability | Change | Power | Needs | Requires | Grants | Choice | Fits
