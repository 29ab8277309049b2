"""The panel with a character's Survival and Contamination trackers."""

from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.shared_fields import TRACKERS
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import hazard_text, reward_rolls, trackers
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips


class HazardsForm(Form):
    """The widgets of the hazards panel."""

    file = "play/hazards"
    edits = (Character,)

    survival: QFrame
    child: QCheckBox
    rations: NumberEdit
    ration_text: QLabel
    exhaustion: Pips
    exhaustion_text: QLabel
    contamination: QFrame
    flavour: QLabel
    stage: QLabel
    points: NumberEdit
    restorative: QPushButton
    look: QLabel
    next_test: QLabel


class HazardsPanel(View[Character, HazardsForm]):
    """A panel that tracks Rations, Exhaustion and Contamination. A tracker is shown only while its rule is on."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(HazardsForm, doc, context, TRACKERS)
        on_click(self.ui.restorative, lambda: context.roller.roll_gain(reward_rolls.restorative(doc.value), doc))

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        ui.survival.setVisible(character.rules.survival)
        ui.ration_text.setText(f"Rations carried; needs {figures.rations_per_day(character)} a day")
        ui.exhaustion.set_limits(0, character.rules.death_level)
        ui.exhaustion_text.setText(hazard_text.exhaustion_text(character))

        ui.contamination.setVisible(character.rules.contamination)
        stage = health.contamination_stage(character)
        ui.flavour.setText(health.flavour_name(character.rules))
        ui.stage.setText(f"Stage: {health.CONTAMINATION_STAGES[stage]}")
        ui.look.setText(f"{health.CONTAMINATION_LOOKS[character.rules.flavour][stage]}.")
        ui.next_test.setText(hazard_text.exposure_text(character))
        carried = equipment.restoratives(character)
        ui.restorative.setText(f"Use a restorative ({carried})" if carried else "Be given a restorative")
        ui.restorative.setEnabled(not trackers.why_not_decontaminate(character))
