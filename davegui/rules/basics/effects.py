"""Effects: everything that an entry can do or require, written as data so that no code tests for an entry's name.

The name of each class, in lower case, is the effect's `type` in files.
"""

from typing import Annotated, Literal

from davegui.rules.basics.stats import DAMAGE_WORDS, DamageCode, DamageKind, Range, Rating, Stat
from davegui.rules.basics.values import Between, Value
from davegui.rules.basics.words import capitalized, english_list, joined, successes, with_count, with_count_in_words

Cost = Annotated[int, Between(0, 9_999)]
Rounds = Annotated[int, Between(0, 999)]
Targets = Annotated[int, Between(1, 99)]  # the most foes that one attack hits; more than 1 makes it an area attack

# Which rolls an effect applies to. The first two depend on the scene, so the player has to claim them.
# The app recognizes the others when it makes the roll.
RollKind = Literal["other", "combat", "always", "attack", "close", "ranged", "hunger", "exposure"]
ROLL_NAMES: dict[RollKind, str] = {
    "attack": "attacks",
    "close": "close-combat attacks",
    "ranged": "ranged attacks",
    "hunger": "hunger tests",
    "exposure": "exposure tests",
}
ROLL_WORDS: dict[RollKind, str] = {
    "other": "When the player claims it",
    "combat": "To a combat roll, when claimed",
    "always": "To every roll of the Stat",
    **{roll: f"To {name}" for roll, name in ROLL_NAMES.items()},
}

NumberName = Literal[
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
    "pierce",
    "money",
    "languages",
    "heirlooms",
    "session-xp",
    "rations",
    "exposure-hours",
    "recovery-days",
]
NUMBER_WORDS: dict[NumberName, str] = {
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
    "pierce": "highest Armor Rating that attacks ignore",
    "money": "starting money",
    "languages": "languages at creation",
    "heirlooms": "Heirlooms attuned",
    "session-xp": "XP each session",
    "rations": "Rations a day",
    "exposure-hours": "hours of exposure without a test",
    "recovery-days": "days to recover from Exhaustion",
}

Mechanic = Literal[
    "shield",
    "strangecraft",
    "bane",
    "absorb",
    "reflect",
    "bulwark",
    "leech",
    "jackpot",
    "ghost-touch",
    "endless",
    "helpless",
    "companion",
    "terminal",
]
MECHANIC_WORDS: dict[Mechanic, str] = {
    "shield": "May use a shield and Guard",
    "strangecraft": "Gives a Strangecraft and its Secrets",
    "bane": "A 6 scores more against the chosen enemy",
    "absorb": "Immune to the chosen kind of damage",
    "reflect": "Spark turns an energy attack back",
    "bulwark": "Spark stops a physical attack",
    "leech": "Dealing damage restores Energy",
    "jackpot": "Defeating a worthy foe pays money",
    "ghost-touch": "Harms incorporeal creatures",
    "endless": "Needs no ammunition",
    "helpless": "Cannot act",
    "companion": "Comes with a Co-Star",
    "terminal": "The whole Species is Terminal",
}

Target = Literal["anyone", "self", "other", "allies"]
TARGET_WORDS: dict[Target, str] = {
    "anyone": "Yourself or someone else",
    "self": "Only yourself",
    "other": "Only someone else",
    "allies": "You and all your allies",
}
Limit = Literal["none", "scene", "day"]
LIMIT_WORDS: dict[Limit, str] = {"none": "No limit", "scene": "Once a scene", "day": "Once a day"}

Harm = Literal[DamageKind, "contamination", "medicine"]
HARM_WORDS: dict[Harm, str] = {
    **{kind: f"{word} damage" for kind, word in DAMAGE_WORDS.items()},
    "contamination": "Contamination",
    "medicine": "Healing items",
}

GearClass = Literal["weapon", "armor", "shield"]
GEAR_CLASS_WORDS: dict[GearClass, str] = {"weapon": "Weapons", "armor": "Armor", "shield": "Shields"}

FitsRange = Literal["any", "close", "ranged"]
FITS_RANGE_WORDS: dict[FitsRange, str] = {"any": "Any", "close": "Close combat", "ranged": "Ranged"}
_RANGE_NAMES: dict[FitsRange, str] = {"any": "", "close": "close-combat", "ranged": "ranged"}


def price_text(spark: int, energy: int = 0) -> str:
    """Return a cost as text, such as "1 Spark and 8 Energy", or "" if there is no cost."""
    return english_list(f"{cost} {name}" for cost, name in ((spark, "Spark"), (energy, "Energy")) if cost)


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    """The base class of all effects."""

    second_grade: bool = False  # applies only to an Edge that is taken twice, or to the stronger version of a Secret
    conferred: bool = False  # belongs to the condition that the entry's ability gives, and not to the entry's owner

    def wording(self) -> str:
        """Return a short description of the effect for players."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"While it lasts: {self.wording()}" if self.conferred else self.wording()


def _describe_rolls(stat: Stat | None, roll: RollKind, when: str) -> str:
    """Return a description of the rolls that are meant, such as "exposure tests" or "Agility when sneaking"."""
    when = when.strip()
    if roll in ROLL_NAMES:
        return f"{ROLL_NAMES[roll]} ({when})" if when else ROLL_NAMES[roll]
    text = stat.title() if stat else "every Stat"
    if when:
        text += f" when {when}"
    if roll == "combat":
        text += " in combat"
    return text


class Knack(BaseEffect, frozen=True):
    """An effect that gives Knack on some rolls, so that a 4 scores too."""

    stat: Stat = "vigor"
    when: str = ""
    roll: RollKind = "other"

    @property
    def occasion(self) -> str:
        """When the Knack applies, such as "exposure tests" or "sneaking", for a list under the Stat's name."""
        if self.roll in ROLL_NAMES:
            return _describe_rolls(self.stat, self.roll, self.when)
        doing = self.when.strip() or f"rolling {self.stat.title()}"
        return f"{doing} in combat" if self.roll == "combat" else doing

    def wording(self) -> str:
        return f"Knack on {_describe_rolls(self.stat, self.roll, self.when)}"


class Dice(BaseEffect, frozen=True):
    """An effect that adds dice to some rolls, or takes dice away."""

    by: Annotated[int, Between(-4, 4)] = -1
    stat: Stat | None = None  # None for every Stat
    when: str = ""
    roll: RollKind = "always"

    def wording(self) -> str:
        direction = "fewer" if self.by < 0 else "more"
        change = f"{with_count_in_words(abs(self.by), 'die', 'dice')} {direction}"
        return f"{capitalized(change)} on {_describe_rolls(self.stat, self.roll, self.when)}"


class Attack(BaseEffect, frozen=True):
    """An effect that gives an attack that needs no weapon. On a Secret, the Secret's cost is added to its own."""

    stat: Stat = "smarts"
    code: DamageCode = "yellow"
    damage: DamageKind = "physical"
    range: Range = "ranged"
    ignores_armor: bool = False
    spark: Cost = 0
    energy: Cost = 0
    targets: Targets = 1

    def wording(self) -> str:
        text = f"{self.code.title()} {self.damage} attack, {self.range}, rolled with {self.stat.title()}"
        if self.ignores_armor:
            text += ", ignoring armor"
        if self.targets > 1:
            text += f", on up to {self.targets} targets"
        return joined(": ", price_text(self.spark, self.energy), text)


class Evade(BaseEffect, frozen=True):
    """An effect that takes Successes off an attack on its owner."""

    successes: Annotated[int, Between(1, 15)] = 1
    range: FitsRange = "any"
    spark: Cost = 0

    def wording(self) -> str:
        how_many = "one" if self.spark else "Every"
        attack = joined(" ", how_many, _RANGE_NAMES[self.range], "attack")
        return joined(": ", price_text(self.spark), f"{attack} on you loses {successes(self.successes)}")


class Immune(BaseEffect, frozen=True):
    """An effect that makes its owner immune to one kind of damage, to Contamination, or to healing items."""

    to: Harm = "heat"

    def wording(self) -> str:
        return "Healing items have no effect" if self.to == "medicine" else f"Immune to {HARM_WORDS[self.to]}"


class Ability(BaseEffect, frozen=True):
    """An effect that gives its owner an action, which may cost Spark or Energy.

    The app applies the amounts below. Anything else that `text` promises is for the Director to describe.
    """

    text: str = ""
    spark: Cost = 0
    energy: Cost = 0
    restores: Cost = 0  # Energy
    mends: Cost = 0  # Wounds
    cleanses: Cost = 0  # points of Contamination
    absorbs: Cost = 0  # how many of the cleansed points pass into the user, who cannot pass them on
    feeds: Cost = 0  # Rations
    condition: str = ""  # the name of the condition, made of the entry's conferred effects, that the target gets
    rounds: Annotated[int, Between(1, 999)] = 1
    target: Target = "anyone"
    limit: Limit = "none"
    each_target: bool = True  # whether the limit is counted for each target separately, as older files expect

    @property
    def price(self) -> str:
        """The cost as text, such as "1 Spark" or "Free"."""
        return price_text(self.spark, self.energy) or "Free"

    @property
    def benefits(self) -> str:
        """What the app restores, heals or gives, such as "restores 5 Energy and heals 1 Wound"."""
        amounts = (
            (self.restores, f"restores {self.restores} Energy"),
            (self.mends, f"heals {with_count(self.mends, 'Wound')}"),
            (self.cleanses, f"removes {with_count(self.cleanses, 'point')} of Contamination"),
            (self.cleanses and self.absorbs, f"gives you {self.absorbs} of them"),
            (self.feeds, f"gives {with_count(self.feeds, 'Ration')}"),
        )
        return english_list(text for amount, text in amounts if amount)

    @property
    def gains(self) -> list[str]:
        """A phrase for the ability's benefits and another for its condition, if it has them."""
        name = self.condition.strip()
        condition = f"{name} for {with_count(self.rounds, 'round')}" if name else ""
        return [text for text in (self.benefits, condition) if text]

    @property
    def needs_target(self) -> bool:
        """Whether the user has to choose a target."""
        return self.target in ("anyone", "other") and bool(self.gains)

    @property
    def counts_each_target(self) -> bool:
        """Whether the ability's limit allows one use on each target, and not one use in all."""
        return self.each_target and self.needs_target

    @property
    def description(self) -> str:
        """The ability's text, followed in brackets by its benefits, its target and its limit."""
        target = TARGET_WORDS[self.target].lower() if self.gains and self.target in ("other", "allies") else ""
        limit = "" if self.limit == "none" else LIMIT_WORDS[self.limit].lower()
        if limit and self.counts_each_target:
            limit += " for each target"
        details = joined("; ", english_list(self.gains), target, limit)
        return f"{self.text} ({details})" if details else self.text

    def wording(self) -> str:
        return joined(": ", self.price, self.description)


class Change(BaseEffect, frozen=True):
    """An effect that adds to one of a character's numbers.

    Natural armor and the armor that attacks ignore are exceptions: they do not add up, and the highest counts.
    """

    number: NumberName = "energy"
    by: Annotated[int, Between(-1_000_000, 1_000_000)] = 0

    def wording(self) -> str:
        if self.number == "natural-armor":
            return f"Natural Armor Rating {self.by}"
        if self.number == "pierce":
            return f"Attacks ignore armor of Rating {self.by} or less"
        if self.number == "speed":
            return f"{self.by:+,} feet of Speed"
        return f"{self.by:+,} {NUMBER_WORDS[self.number]}"


class Power(BaseEffect, frozen=True):
    """An effect that switches on a mechanic that is built into the app, such as using a shield."""

    mechanic: Mechanic = "shield"

    def wording(self) -> str:
        return MECHANIC_WORDS[self.mechanic]


class Forbids(BaseEffect, frozen=True):
    """An effect that stops its owner from using some kind of gear."""

    gear: GearClass = "shield"
    range: FitsRange = "any"
    lowest_code: DamageCode = "green"
    lowest_armor: Annotated[int, Between(0, 999)] = 0

    @property
    def things(self) -> str:
        """The forbidden gear as text, such as "ranged weapons"."""
        if self.gear == "weapon":
            codes = "" if self.lowest_code == "green" else f"of Code {self.lowest_code.title()} or more"
            return joined(" ", _RANGE_NAMES[self.range], "weapons", codes)
        ratings = f"of Rating {self.lowest_armor} or more" if self.lowest_armor else ""
        return joined(" ", GEAR_CLASS_WORDS[self.gear].lower(), ratings)

    def wording(self) -> str:
        return f"Rules out {self.things}"


class Needs(BaseEffect, frozen=True):
    """A requirement that a Stat has at least a certain rating."""

    stat: Stat = "vigor"
    rating: Rating = 3

    def wording(self) -> str:
        return f"Needs {self.stat.title()} {self.rating}"


class Requires(BaseEffect, frozen=True):
    """A requirement that the character has the Boon, Edge, Secret or Species of this name."""

    name: str = ""
    hidden: str = ""  # in the players' copy of a Setting, a digest that stands for the name of a hidden entry

    @property
    def needed(self) -> str:
        return "something that only the Director can give" if self.hidden and not self.name else self.name

    def wording(self) -> str:
        return f"Needs {self.needed}"


class Grants(BaseEffect, frozen=True):
    """An effect of a Species that gives a Boon or Edge of its Setting for free."""

    name: str = ""

    def wording(self) -> str:
        return f"Gives {self.name} free"


class Choice(BaseEffect, frozen=True):
    """A question that the player answers on taking the entry, such as the enemy type of Bane."""

    prompt: str = ""  # completes "Choose ...", as in "an enemy type"
    advice: str = ""
    options: tuple[str, ...] = ()
    closed: bool = False  # whether the options are the only answers allowed, and not just suggestions
    repeats: bool = False  # whether one item may hold the Quality again with another answer

    def wording(self) -> str:
        return f"Choose {self.prompt or 'a detail'}"


class Fits(BaseEffect, frozen=True):
    """A requirement of a Quality that says which gear it can be placed on."""

    weapon: bool = True
    armor: bool = True
    shield: bool = True
    range: FitsRange = "any"
    bladed: bool = False
    throwable: bool = False
    highest_code: DamageCode = "red"

    @property
    def gear(self) -> str:
        """The gear that fits as text, such as "a bladed close-combat weapon"."""
        traits = [word for word, needed in (("throwable", self.throwable), ("bladed", self.bladed)) if needed]
        kinds = english_list((kind for kind in ("weapon", "shield", "armor") if getattr(self, kind)), "or")
        text = joined(" ", *traits, _RANGE_NAMES[self.range], kinds or "kind of gear that has not been chosen")
        if self.highest_code != "red":
            text += f" of Code {self.highest_code.title()} or less"
        return text if text == "armor" else f"a {text}"

    def wording(self) -> str:
        return f"Goes on {self.gear}"


Effect = (
    Knack
    | Dice
    | Attack
    | Evade
    | Immune
    | Ability
    | Change
    | Power
    | Forbids
    | Needs
    | Requires
    | Grants
    | Choice
    | Fits
)


def is_penalty(effect: BaseEffect) -> bool:
    """Return whether an effect makes its owner worse off."""
    if isinstance(effect, Change):
        return (effect.by > 0) == (effect.number in ("energy-price", "rations", "recovery-days"))
    if isinstance(effect, Dice):
        return effect.by < 0
    if isinstance(effect, Immune):
        return effect.to == "medicine"
    if isinstance(effect, Power):
        return effect.mechanic in ("helpless", "terminal")
    return isinstance(effect, Forbids)


def can_confer(effect: Effect) -> bool:
    """Return whether the effect makes sense as part of a condition."""
    return not isinstance(effect, Ability | Needs | Requires | Grants | Choice | Fits)


def is_claimed(effect: Knack | Dice) -> bool:
    """Return whether the player has to claim the effect, because it depends on a scene that the app does not know."""
    return effect.roll in ("other", "combat") or (effect.roll == "always" and bool(effect.when.strip()))
