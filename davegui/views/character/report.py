"""Shows a SummaryModel, with the Spark offers of the selected line."""

from collections.abc import Callable
from functools import partial
from typing import Any

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.rolling.report import summary_of
from davegui.models.session import Session
from davegui.rules.play import pools
from davegui.views.binding.view import View


class SummaryPanel(View[Any]):
    form = "character/report"

    def __init__(self, doc: Source[Any], session: Session, name: str, crowd: Crowd | None = None) -> None:
        super().__init__(doc, session)
        self.model, self._crowd = summary_of(doc.root, session.roller, name), crowd
        self.ui.lines.attach(self.model)
        self.ui.lines.picked.connect(self._show_offers)
        self.model.updated.connect(self._updated)
        session.roller.rolled.connect(self.invalidate)

    def _updated(self) -> None:
        self.invalidate()
        waiting = self.model.waiting()
        if waiting and self.ui.lines.current not in waiting:
            self.ui.lines.select(waiting[0])

    def refresh(self) -> None:
        self.model.load()
        self._show_offers()

    def _show_offers(self) -> None:
        line, waiting, crowd = self.ui.lines.current, self.model.waiting(), self._crowd
        offers: list[tuple[str, Callable[[], object]]] = []
        if line and (bout := line.bout):
            offers += [(bout.label(offer), partial(self.session.roller.take, bout, offer)) for offer in bout.offers()]
        if line in waiting:
            offers.append(("Accept the harm", partial(self.model.accept, [line])))
        if waiting and waiting != [line]:
            offers.append((f"Accept all ({len(waiting)})", partial(self.model.accept, waiting)))
        if crowd and not waiting and any(pools.due_pool(who.value) for who in crowd.members()):
            offers.append(("Roll the tests due", partial(self.model.act, crowd, "Test", lambda c: c, lambda *_: "")))
        self.ui.offers.offer(offers)
