"""Experience: awarding it, spending it, and correcting the ledger."""

from typing import get_args

from davegui.models.documents.document import Source, part_at
from davegui.models.items.ledger import Aisle, LedgerModel, WaresModel
from davegui.models.session import Session, today
from davegui.rules.basics.values import LARGEST, remove_at
from davegui.rules.building import advancement
from davegui.rules.character import figures
from davegui.rules.character.character import Character, Purchase
from davegui.rules.character.traits import traits
from davegui.views.binding import controls
from davegui.views.binding.controls import read
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries.prose import entry_html, paragraph, show_html

HINTS = {
    "vigor": "One more die, and room for more Vigor Boons. It adds no Energy.",
    "agility": "One more die, for Initiative too, and room for more Agility Boons.",
    "smarts": "One more die, and room for more Smarts Boons. It adds no language, but makes them cheaper.",
    "presence": "One more die, room for more Presence Boons and Heirlooms, and more sockets on Trademark Items.",
    "energy": "Raises your maximum Energy, up to the cap.",
    "language": "Name the language below.",
    "own": "Buy it here. It then appears on its own page, where you write what it does.",
}


class AdvancePage(View[Character]):
    form = "character/advance"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session, fields=False)
        ui = self.ui
        self._wares, self._ledger = WaresModel(doc), LedgerModel()
        self._event = part_at(doc, lambda: (line := ui.ledger.current) and (line.book, line.place))
        self._correction = controls.Binder(self, (ui.date, ui.amount, ui.note), self._event, {})
        ui.wares.attach(self._wares)
        ui.ledger.attach(self._ledger)
        ui.wares.picked.connect(self._show_ware)
        ui.wares.triggered.connect(lambda *_: self._buy())
        ui.ledger.picked.connect(self._show_event)
        ui.language.returnPressed.connect(self._buy)
        ui.reason.returnPressed.connect(self._award)
        Searching(ui.search, ui.wares, self._stock)
        controls.listen(ui.language, self._show_ware)
        controls.listen(ui.replaces, self._show_ware)
        self.on_click(**dict.fromkeys(get_args(Aisle), self._stock))
        self.on_click(
            session=lambda: doc.apply("Award a game session", lambda c: advancement.award_session(c, today())),
            promote=lambda: doc.apply("Promote to Star", lambda c: advancement.promote(c, today())),
            award=self._award,
            buy=self._buy,
            remove=self._remove,
        )

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        ui.xp.setText(f"{traits(c).xp_left:,} XP left of {traits(c).xp_earned:,} earned")
        ui.session.setText(f"Award a session (+{figures.session_xp(c)})")
        ui.promote.setVisible(c.rank == "co-star")
        self._ledger.show(advancement.ledger(c)[::-1])
        self._stock()
        self._show_event()

    def _stock(self) -> None:
        aisle = next(aisle for aisle in get_args(Aisle) if getattr(self.ui, aisle).isChecked())
        self.ui.search.setVisible(aisle != "basics")
        self._wares.load(self.its_setting(), aisle, self.ui.search.text())
        self._show_ware()

    def _purchase(self) -> Purchase:
        return self._wares.purchase(self.ui.wares.current, read(self.ui.language), read(self.ui.replaces) or "")

    def _show_ware(self) -> None:
        ui, c, ware = self.ui, self.doc.value, self.ui.wares.current
        boon = self._purchase().boon
        others = advancement.replaceable(c, boon) if boon else []
        options = [(other.name, f"Replace {other.title}") for other in others]
        controls.fill(ui.replaces, options + [("", "Replace nothing")] * (c.permission and bool(others)))
        ui.replaces.setVisible(bool(others))
        ui.language.setVisible(ware == "language")
        purchase = self._purchase()
        reason = advancement.why_not_buy(c, purchase)
        ui.buy.setText(f"Buy for {purchase.xp} XP")
        ui.buy.setEnabled(not reason or c.permission)
        if isinstance(ware, str):
            show_html(ui.text, paragraph(reason and f"{reason}.", tone="bad") + paragraph(HINTS.get(ware, "")))
        else:
            show_html(ui.text, entry_html(ware, reason, brief=True))

    def _show_event(self) -> None:
        self.ui.correction.setVisible(self._event.exists)
        if self._event.exists:
            controls.set_range(self.ui.amount, 0 if isinstance(self._event.value, Purchase) else -LARGEST, LARGEST)
            self._correction.model.sync()

    def _award(self) -> None:
        xp, note = read(self.ui.bonus), read(self.ui.reason).strip()
        self.ui.reason.clear()
        self.doc.apply(f"Award {xp} XP", lambda c: advancement.award(c, xp, note, today()))

    def _buy(self) -> None:
        purchase = self._purchase()
        if self.doc.apply(f"Buy {advancement.describe(purchase)}", lambda c: advancement.buy(c, purchase, today())):
            self.ui.language.clear()

    def _remove(self) -> None:
        line = self.ui.ledger.current
        self.doc.apply("Remove a ledger entry", lambda c: remove_at(c, (line.book,), line.place))
