"""A character's Survival and Contamination trackers. Each is there only while its rule is on."""

from davegui.models.documents.document import Source
from davegui.models.items.trackers import TRACKERS
from davegui.models.session import Session
from davegui.rules.basics.words import count, listed
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import clock, pools
from davegui.views.binding.controls import set_range
from davegui.views.binding.view import View


class HazardsPanel(View[Character]):
    form = "character/hazards"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session, TRACKERS)
        self.on_click(restorative=self._restore)

    def prepare(self) -> None:
        set_range(self.ui.exhaustion, 0, self.doc.value.rules.death_level)

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        ui.survival.setVisible(c.rules.survival)
        ui.contamination.setVisible(c.rules.contamination)
        ui.ration_text.setText(f"Rations carried; needs {figures.rations_per_day(c)} a day")
        effects = [text for level, text in condition.exhaustion_effects(c.rules) if level <= c.play.exhaustion]
        days = figures.recovery_days(c) - c.play.hours_recovering // clock.DAY
        cure = "" if condition.is_dead(c) else f" {count(max(1, days), 'more day')} of safe rest will end it."
        ui.exhaustion_text.setText(
            f"Level {c.play.exhaustion}: {listed(effects)}.{cure}" if effects else "Not Exhausted."
        )

        stage, hours = condition.stage(c), clock.hours_to_test(c)
        ui.flavour.setText(condition.flavour_name(c.rules))
        ui.stage.setText(f"Stage: {condition.STAGES[stage]}")
        ui.look.setText(condition.LOOKS[c.rules.flavour][stage] + ".")
        coming = "no more tests" if hours is None else f"a test after {count(hours, 'more hour')}"
        outside = f"{count(c.play.hours_exposed, 'hour')} outside; {coming}."
        ui.next_test.setText("The character passes to the Director." if condition.is_terminal(c) else outside)
        carried = equipment.restoratives(c)
        ui.restorative.setText(f"Use a restorative ({carried})" if carried else "Be given a restorative")
        ui.restorative.setEnabled(c.play.contamination > 0)

    def _restore(self) -> None:
        pool = pools.restorative_pool(self.doc.value)
        self.session.roller.roll_for(
            pool, self.doc, lambda c, pips: clock.contaminate(c, -pips), equipment.use_restorative
        )
