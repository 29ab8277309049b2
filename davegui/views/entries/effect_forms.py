"""The small form of each kind of effect, and the entries that it can be added to."""

from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit

from davegui.rules.basics import effects
from davegui.rules.basics.entries import Entry, Quality, Species
from davegui.rules.basics.stats import CODE_WORDS, STAT_WORDS, Code, Stat
from davegui.rules.setting.setting import HOLDABLE, Setting, Shelf, offered
from davegui.views.binding.form import Form
from davegui.views.widgets.combo import Combo, TextCombo
from davegui.views.widgets.number_edit import NumberEdit


class EffectForm(Form):
    def fill(self, setting: Setting) -> None:
        """Give the combo boxes their options."""


def _suggest_names(combo: TextCombo, setting: Setting, shelves: tuple[Shelf, ...]) -> None:
    if not combo.hasFocus():  # thousands of names are not sorted again at every key
        combo.suggest(sorted(entry.name for shelf in shelves for entry in offered(setting, shelf).values()))


class KnackForm(EffectForm):
    file = "entries/effect_knack"
    edits = (effects.Knack,)

    stat: Combo[Stat]
    when: QLineEdit
    roll: Combo[effects.RollKind]

    def fill(self, setting: Setting) -> None:
        self.stat.offer(STAT_WORDS.items())
        self.roll.offer(effects.ROLL_WORDS.items())


class AbilityForm(EffectForm):
    file = "entries/effect_ability"
    edits = (effects.Ability,)

    does: QLineEdit
    spark: NumberEdit
    energy: NumberEdit
    restores: NumberEdit
    mends: NumberEdit


class ChangeForm(EffectForm):
    file = "entries/effect_change"
    edits = (effects.Change,)

    number: Combo[effects.Number]
    by: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.number.offer(effects.NUMBER_WORDS.items())


class PowerForm(EffectForm):
    file = "entries/effect_power"
    edits = (effects.Power,)

    mechanic: Combo[effects.Mechanic]

    def fill(self, setting: Setting) -> None:
        self.mechanic.offer(effects.MECHANIC_WORDS.items())


class NeedsForm(EffectForm):
    file = "entries/effect_needs"
    edits = (effects.Needs,)

    stat: Combo[Stat]
    rating: NumberEdit

    def fill(self, setting: Setting) -> None:
        self.stat.offer(STAT_WORDS.items())


class RequiresForm(EffectForm):
    file = "entries/effect_requires"
    edits = (effects.Requires,)

    name: TextCombo

    def fill(self, setting: Setting) -> None:
        _suggest_names(self.name, setting, HOLDABLE)


class QuestionForm(EffectForm):
    file = "entries/effect_choice"
    edits = (effects.Choice,)

    prompt: QLineEdit
    advice: QLineEdit
    options: QPlainTextEdit
    closed: QCheckBox
    repeats: QCheckBox


class GrantsForm(EffectForm):
    file = "entries/effect_grants"
    edits = (effects.Grants,)

    name: TextCombo

    def fill(self, setting: Setting) -> None:
        _suggest_names(self.name, setting, ("boons", "edges"))


class FitsForm(EffectForm):
    file = "entries/effect_fits"
    edits = (effects.Fits,)

    weapon: QCheckBox
    armor: QCheckBox
    shield: QCheckBox
    range: Combo[effects.FitsRange]
    bladed: QCheckBox
    throwable: QCheckBox
    highest_code: Combo[Code]

    def fill(self, setting: Setting) -> None:
        self.range.offer(effects.FITS_RANGE_WORDS.items())
        self.highest_code.offer(CODE_WORDS.items())


class EffectKind(NamedTuple):
    label: str
    blank: effects.Effect
    form: type[EffectForm]
    goes_on: type[Entry] = Entry


KINDS = (
    EffectKind("Knack on a kind of roll", effects.Knack(), KnackForm),
    EffectKind("An ability that costs Spark or Energy", effects.Ability(spark=1), AbilityForm),
    EffectKind("A changed number", effects.Change(by=5), ChangeForm),
    EffectKind("A built-in rule", effects.Power(), PowerForm),
    EffectKind("Needs a Stat", effects.Needs(), NeedsForm),
    EffectKind("Needs a Boon, Edge, Secret or Species", effects.Requires(), RequiresForm),
    EffectKind("A choice to make", effects.Choice(), QuestionForm),
    EffectKind("A free Boon or Edge", effects.Grants(), GrantsForm, Species),
    EffectKind("The gear that it goes on", effects.Fits(), FitsForm, Quality),
)
