"""Deliberate mistakes that mypy must find, which prove that forms and their widgets are type-checked.

mypy reports a `type: ignore` that is not needed, so checking this file fails if mypy misses a mistake.
"""

from davegui.views.character.gear import GearPage
from davegui.views.shell.menus import Menus
from davegui.views.shell.window import MainWindow
from davegui.views.table.editor import TableEditor


def deliberate_mistakes(page: GearPage, table: TableEditor, window: MainWindow, menus: Menus) -> None:
    page.ui.mony.clear()  # type: ignore[attr-defined]
    page.ui.money.show_value("12")  # type: ignore[arg-type]
    page.ui.owned.on_trigger(lambda row: row.itme)  # type: ignore[attr-defined]
    page.ui.shop.with_current(lambda item: item.prise)  # type: ignore[attr-defined]
    table.ui.grid.selected[0].saet.bit_length()  # type: ignore[attr-defined]
    table.ui.flavour.show_value("radation")  # type: ignore[arg-type]
    window.ui.sav.trigger()  # type: ignore[attr-defined]
    window.open_tab.turn(1)  # type: ignore[attr-defined]
    menus._window.show_stat()  # type: ignore[attr-defined]
