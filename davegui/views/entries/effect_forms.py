"""A small form for each kind of effect, and the table that says which entries each kind can be added to."""

from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from davegui.models.item_models.fields import Field
from davegui.rules.basics import effects
from davegui.rules.basics.entries import Entry, Quality, Species
from davegui.rules.basics.stats import (
    CODE_WORDS,
    DAMAGE_WORDS,
    RANGE_WORDS,
    STAT_WORDS,
    DamageCode,
    DamageKind,
    Range,
    Stat,
)
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import dictionary_order
from davegui.rules.setting.setting import REQUIRABLE_CATEGORIES, Category, Setting, allowed_entries
from davegui.views.binding.form import Form
from davegui.views.widgets.combo import Combo, TextCombo
from davegui.views.widgets.number_edit import NumberEdit

# A combo box cannot have a row for None, so the value "any" is used when no Stat is set.
AnyStat = Stat | Literal["any"]
ANY_STAT: Field[Any, AnyStat] = Field(
    lambda value: getattr(value, "stat", None) or "any",
    lambda value, stat: put_at(value, ("stat",), None if stat == "any" else stat),
)


# The choices of how often an ability can be used, each with the ability's `limit` and `each_target`.
LIMITS: dict[str, tuple[effects.Limit, bool]] = {
    "No limit": ("none", True),
    "Once a scene": ("scene", False),
    "Once a scene for each target": ("scene", True),
    "Once a day": ("day", False),
    "Once a day for each target": ("day", True),
}


def _limit_label(ability: effects.Ability) -> str:
    """Return the key of `LIMITS` that says how often the ability can be used."""
    for_each_target = ability.limit != "none" and ability.each_target
    return effects.LIMIT_WORDS[ability.limit] + (" for each target" if for_each_target else "")


def _with_limit(ability: effects.Ability, label: str) -> effects.Ability:
    limit, each_target = LIMITS[label]
    return replace(ability, limit=limit, each_target=each_target)


HOW_OFTEN: Field[Any, str] = Field(_limit_label, _with_limit)


def stat_choices(no_stat_label: str) -> list[tuple[AnyStat, str]]:
    """Return the options for a combo box of Stats, starting with a row for no particular Stat."""
    return [("any", no_stat_label), *STAT_WORDS.items()]


class EffectForm(Form):
    """The base class of the forms that each edit one kind of effect."""

    def fill(self, setting: Setting) -> None:
        """Fill the form's combo boxes with their options."""


def _suggest_names(combo: TextCombo, setting: Setting, list_names: tuple[Category, ...]) -> None:
    """Make `combo` suggest the names of the entries in the given lists of the Setting, in alphabetical order."""
    if not combo.hasFocus():  # avoids sorting thousands of names again at every key press
        names = (entry.name for list_name in list_names for entry in allowed_entries(setting, list_name).values())
        combo.suggest(sorted(names, key=dictionary_order))


class KnackForm(EffectForm):
    """The form for an effect that gives Knack on a kind of roll."""

    file = "entries/effect_knack"
    edits = (effects.Knack,)

    stat: Combo[Stat]
    when: QLineEdit
    roll: Combo[effects.RollKind]

    def fill(self, setting: Setting) -> None:
        self.stat.offer(STAT_WORDS.items())
        self.roll.offer(effects.ROLL_WORDS.items())


class AbilityForm(EffectForm):
    """The form for an ability that a character can use, with its cost and what it does."""

    file = "entries/effect_ability"
    edits = (effects.Ability,)

    does: QLineEdit
    spark: NumberEdit
    energy_label: QLabel
    energy: NumberEdit
    restores: NumberEdit
    mends: NumberEdit
    cleanses: NumberEdit
    absorbs: NumberEdit
    feeds: NumberEdit
    condition: QLineEdit
    rounds: NumberEdit
    target: Combo[effects.Target]
    limit: Combo[str]
    fields: QFormLayout
    more: QPushButton

    def details(self, ability: effects.Ability) -> dict[QWidget, bool]:
        """Return the fields that are hidden until they are needed, and whether this ability needs each of them."""
        needed: dict[QWidget, object] = {
            self.energy: ability.energy,
            self.limit: ability.limit != "none",
            self.restores: ability.restores,
            self.mends: ability.mends,
            self.cleanses: ability.cleanses,
            self.feeds: ability.feeds,
            self.condition: ability.condition,
            self.target: ability.benefits or ability.condition,
            self.absorbs: ability.cleanses or ability.absorbs,
            self.rounds: ability.condition,
        }
        return {field: bool(value) for field, value in needed.items()}

    def fill(self, setting: Setting) -> None:
        self.target.offer(effects.TARGET_WORDS.items())
        self.limit.offer((label, label) for label in LIMITS)


class DiceForm(EffectForm):
    """The form for an effect that adds dice to a roll or takes dice away."""

    file = "entries/effect_dice"
    edits = (effects.Dice,)

    by: NumberEdit
    stat: Combo[AnyStat]
    when: QLineEdit
    roll: Combo[effects.RollKind]

    def fill(self, setting: Setting) -> None:
        self.stat.offer(stat_choices("Every Stat"))
        self.roll.offer(effects.ROLL_WORDS.items())


class AttackForm(EffectForm):
    """The form for an effect that gives an attack."""

    file = "entries/effect_attack"
    edits = (effects.Attack,)

    stat: Combo[Stat]
    code: Combo[DamageCode]
    damage: Combo[DamageKind]
    range: Combo[Range]
    targets: NumberEdit
    ignores_armor: QCheckBox
    spark: NumberEdit
    energy_label: QLabel
    energy: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.stat.offer(STAT_WORDS.items())
        self.code.offer(CODE_WORDS.items())
        self.damage.offer(DAMAGE_WORDS.items())
        self.range.offer(RANGE_WORDS.items())


class EvadeForm(EffectForm):
    """The form for an effect that takes Successes off an attack on the character."""

    file = "entries/effect_evade"
    edits = (effects.Evade,)

    successes: NumberEdit
    range: Combo[effects.FitsRange]
    spark: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.range.offer(effects.FITS_RANGE_WORDS.items())


class ImmuneForm(EffectForm):
    """The form for an immunity to one kind of harm."""

    file = "entries/effect_immune"
    edits = (effects.Immune,)

    to: Combo[effects.Harm]

    def fill(self, setting: Setting) -> None:
        self.to.offer(effects.HARM_WORDS.items())


class ForbidsForm(EffectForm):
    """The form for an effect that forbids some weapons or armor."""

    file = "entries/effect_forbids"
    edits = (effects.Forbids,)

    gear: Combo[effects.GearClass]
    range: Combo[effects.FitsRange]
    lowest_code: Combo[DamageCode]
    lowest_armor: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.gear.offer(effects.GEAR_CLASS_WORDS.items())
        self.range.offer(effects.FITS_RANGE_WORDS.items())
        self.lowest_code.offer(CODE_WORDS.items())


class ChangeForm(EffectForm):
    """The form for an effect that raises or lowers one of the character's numbers."""

    file = "entries/effect_change"
    edits = (effects.Change,)

    number: Combo[effects.NumberName]
    by: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.number.offer(effects.NUMBER_WORDS.items())


class PowerForm(EffectForm):
    """The form for an effect that turns on one of the built-in rules."""

    file = "entries/effect_power"
    edits = (effects.Power,)

    mechanic: Combo[effects.Mechanic]

    def fill(self, setting: Setting) -> None:
        self.mechanic.offer(effects.MECHANIC_WORDS.items())


class NeedsForm(EffectForm):
    """The form for a requirement that a Stat has a minimum rating."""

    file = "entries/effect_needs"
    edits = (effects.Needs,)

    stat: Combo[Stat]
    rating: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.stat.offer(STAT_WORDS.items())


class RequiresForm(EffectForm):
    """The form for a requirement that the character has a certain Boon, Edge, Secret or Species."""

    file = "entries/effect_requires"
    edits = (effects.Requires,)

    name: TextCombo

    def fill(self, setting: Setting) -> None:
        _suggest_names(self.name, setting, REQUIRABLE_CATEGORIES)


class QuestionForm(EffectForm):
    """The form for a question that the player answers on taking the entry."""

    file = "entries/effect_choice"
    edits = (effects.Choice,)

    prompt: QLineEdit
    advice: QLineEdit
    options: QPlainTextEdit
    closed: QCheckBox
    repeats: QCheckBox


class GrantsForm(EffectForm):
    """The form for a Boon or Edge that a Species grants for free."""

    file = "entries/effect_grants"
    edits = (effects.Grants,)

    name: TextCombo

    def fill(self, setting: Setting) -> None:
        _suggest_names(self.name, setting, ("boons", "edges"))


class FitsForm(EffectForm):
    """The form that says which gear a Quality can be set into."""

    file = "entries/effect_fits"
    edits = (effects.Fits,)

    weapon: QCheckBox
    armor: QCheckBox
    shield: QCheckBox
    range: Combo[effects.FitsRange]
    bladed: QCheckBox
    throwable: QCheckBox
    highest_code: Combo[DamageCode]

    def fill(self, setting: Setting) -> None:
        self.range.offer(effects.FITS_RANGE_WORDS.items())
        self.highest_code.offer(CODE_WORDS.items())


class EffectKind(NamedTuple):
    """One kind of effect: its menu label, its starting value, its form, and the type of entry that can have it."""

    label: str
    blank: effects.Effect
    form: type[EffectForm]
    goes_on: type[Entry] = Entry


KINDS = (
    EffectKind("Knack on a kind of roll", effects.Knack(), KnackForm),
    EffectKind("More or fewer dice", effects.Dice(), DiceForm),
    EffectKind("An attack", effects.Attack(), AttackForm),
    EffectKind("A defence that cancels an attacker's Successes", effects.Evade(spark=1), EvadeForm),
    EffectKind("An immunity", effects.Immune(), ImmuneForm),
    EffectKind("An ability", effects.Ability(spark=1), AbilityForm),
    EffectKind("A change to a number, such as Energy or Speed", effects.Change(by=5), ChangeForm),
    EffectKind("A built-in rule", effects.Power(), PowerForm),
    EffectKind("Gear that cannot be used", effects.Forbids(), ForbidsForm),
    EffectKind("A Stat that it requires", effects.Needs(), NeedsForm),
    EffectKind("A Boon, Edge, Secret or Species that it requires", effects.Requires(), RequiresForm),
    EffectKind("A choice to make", effects.Choice(), QuestionForm),
    EffectKind("A free Boon or Edge", effects.Grants(), GrantsForm, Species),
    EffectKind("The gear that it goes on", effects.Fits(), FitsForm, Quality),
)
