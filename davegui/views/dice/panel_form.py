"""The form of the Dice panel, which the panel shares with the controls that set up a roll."""

from typing import Literal

from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.documents.workspace import CharacterLocation
from davegui.models.rolling.log import LogLine
from davegui.rules.basics.dice import RollKey
from davegui.views.binding.form import Form
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.dice_view import DiceView
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.odds_chart import OddsChart
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.rows_view import RowsView

Opponent = Literal["none", "number", "pool"] | CharacterLocation


class DicePanelForm(Form):
    """The widgets of the Dice panel."""

    file = "dice/panel"

    who: ElidedLabel
    stat_row: QWidget
    vigor: QPushButton
    agility: QPushButton
    smarts: QPushButton
    presence: QPushButton
    pool_row: QWidget
    pool_1: QPushButton
    pool_2: QPushButton
    pool_3: QPushButton
    pool_4: QPushButton
    pool_5: QPushButton
    what: Combo[RollKey]
    roll: QPushButton
    scoring: QWidget
    count: Pips
    knack: QCheckBox
    about_knack: QPushButton
    about_success: QPushButton
    bane: QCheckBox
    needs: NumberEdit
    against: Combo[Opponent]
    their_number: NumberEdit
    their_pool: Combo[RollKey]
    their_knack: QCheckBox
    chart: OddsChart
    odds: QLabel
    felt: QFrame
    dice: DiceView
    headline: QLabel
    copy_result: QPushButton
    reasons: QLabel
    offers: ButtonBar
    asking: QWidget
    asking_text: QLabel
    faces: QLineEdit
    score: QPushButton
    cancel: QPushButton
    log: RowsView[LogLine]
    real: QCheckBox
    copy: QPushButton
    restore: QPushButton
    clear: QPushButton
