"""Drives the window as a person does: by clicks and keys on what can be seen."""

from random import Random
from types import SimpleNamespace

import pdfplumber
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QMessageBox, QPushButton, QScrollArea, QTabWidget

from davegui.models.app_context import AppContext
from davegui.models.item_models.rows import CELL_ROLE
from davegui.rules.building.creation import new_character
from davegui.rules.character.build import with_build
from davegui.rules.play import roll_results
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.binding.panel import Panel
from davegui.views.character.editor import CharacterEditor
from davegui.views.shell.window import MainWindow
from davegui.views.widgets.card_delegate import corner_of
from davegui.views.widgets.popover import Popover
from tests.builders import DEFAULT, star, table_of

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class Dice(Random):
    """A random generator that rolls the faces that a test has put in `next`, and seeded faces after those."""

    def __init__(self):
        super().__init__(7)
        self.next = []

    def randint(self, low, high):
        return self.next.pop(0) if self.next and (low, high) == (1, 6) else super().randint(low, high)


def widgets_of(owner):
    """Return an object whose attributes are the widgets of every form inside `owner`."""
    panels = [each for each in (owner, *owner.findChildren(Panel)) if isinstance(each, Panel)]
    return SimpleNamespace(**{name: widget for panel in panels for name, widget in panel.ui.widgets.items()})


class Driver:
    """A running window, with methods that click and type in it. Tests get one as the `app` fixture."""

    def __init__(self, paths=()):
        self.dice = Dice()
        self.context = AppContext(self.dice)
        self.window = MainWindow(self.context)
        self.window.resize(1366, 720)
        self.window.start(paths)
        self.activate()

    def activate(self):
        """Make the window the active one again, so that it gets the keys after a menu or a dialog."""
        self.window.activateWindow()
        self.settle()
        assert QTest.qWaitForWindowActive(self.window)

    def settle(self):
        """Let Qt handle its pending events, and delete the widgets that wait to be deleted."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def dispose(self):
        """Shut the app down and delete the window, without asking about unsaved work."""
        self.context.shut_down()
        QApplication.clipboard().clear()  # so that the next test cannot paste what this test copied
        self.window.hide()
        self.window.deleteLater()
        self.settle()

    @property
    def value(self):
        """The character, Table or Setting in the current tab."""
        return self.window.doc.value

    @property
    def view(self):
        """The view that fills the current tab."""
        return self.window.ui.stack.page

    @property
    def builder(self):
        """The character builder that is the current view or is inside it, or None."""
        return self.view if isinstance(self.view, CharacterEditor) else getattr(self.view, "builder", None)

    @property
    def toast(self):
        """The text of the window's brief message."""
        return self.window.toast.text()

    @property
    def tray(self):
        """The widgets of the dice roller, by name."""
        return widgets_of(self.window.panels.dice_panel)

    @property
    def popover(self):
        """The widgets of the popover that is open, by name."""
        return widgets_of(next(each for each in self.window.findChildren(Popover) if each.isVisible()))

    @property
    def result(self):
        """The latest roll's result in a few words, such as "2 Successes: passed"."""
        return roll_results.headline(self.context.roller.latest.result)

    def menu_item(self, menu, action):
        """Open one of the window's menus and click an item in it. Both are given by their names in the form."""
        menu, action = getattr(self.window.ui, menu), getattr(self.window.ui, action)
        menu.popup(QPoint())
        assert action.isEnabled()
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
        self.settle()
        self.activate()

    def setting_card(self, name):
        """Return the form of the start page's card for the Setting with that name."""
        return next(card.ui for card in self.view.setting_cards if card.cover.name == name)

    def todos(self):
        """Return the text of everything that the character's editor lists as left to do."""
        ui = self.builder.ui
        if not ui.more.isVisible():
            return self.texts(ui.todo)
        self.click(ui.more)
        menu = next(menu for menu in ui.more.findChildren(QMenu) if menu.isVisible())
        texts = [action.text() for action in menu.actions()]
        menu.close()
        self.activate()
        return texts

    def toggle_permission(self):
        self.menu_item("character_menu", "permission")

    def open(self, value):
        """Open the value in a new tab, and return its document."""
        doc = self.context.workspace.add(value)
        self.settle()
        return doc

    def reach(self, widget):
        """Assert that the widget is visible and enabled, and scroll it into view."""
        assert widget.isVisible(), f"{widget.objectName()} cannot be seen"
        assert widget.isEnabled(), f"{widget.objectName()} is disabled"
        parent = widget
        while parent := parent.parentWidget():
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)

    def click(self, widget, at=None):
        """Click the widget at the point `at`. The default is a check box's square, or any other widget's centre."""
        self.reach(widget)
        if at is None:
            at = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
        QTest.mouseClick(widget, LEFT, NO_KEYS, at)
        self.settle()

    def press(self, *keys):
        """Press each key combination in turn, such as "Ctrl+Z"."""
        for keys_at_once in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys_at_once))
            self.settle()

    def next_tab(self):
        """Press the keys for the next tab, which differ on macOS."""
        self.press(self.window.ui.next_tab.shortcut().toString())

    def previous_tab(self):
        self.press(self.window.ui.previous_tab.shortcut().toString())

    def keys(self, text):
        """Type the text into the widget that has the focus."""
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.settle()

    def type(self, widget, text):
        """Replace the field's text by typing."""
        self.reach(widget)
        widget.setFocus()
        self.press("Ctrl+A")
        if text == "":
            self.press("Del")
        else:
            self.keys(str(text))

    def enter(self, widget, text):
        """Replace the field's text by typing, and press Return."""
        self.type(widget, text)
        self.press("Return")

    def rename(self, name):
        """Type a new name for the current document. For a Setting that was opened from a file, click Edit first."""
        if cover := getattr(self.view, "cover", None):
            self.click(cover.ui.edit)
        page = self.view.ui.pages.page if hasattr(self.view, "pager") else self.view
        self.type(page.ui.name, name)

    def choose(self, combo, start):
        """Choose the combo box's first item whose text begins with `start`."""
        self.reach(combo)
        combo.setFocus()
        wanted = next(n for n in range(combo.count()) if combo.itemText(n).startswith(start))
        combo.showPopup()
        view = combo.view()
        view.setCurrentIndex(view.model().index(wanted, 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.settle()
        self.activate()

    def pass_time(self, form, amount=1, unit="days", place="In a Safe Zone", pace="At the usual"):
        """Pass game time in the clock's form. The default is a day that needs Rations and brings no exposure."""
        self.type(form.amount, amount)
        self.choose(form.unit, unit)
        if form.place.isVisible():
            self.choose(form.place, place)
        self.choose(form.pace, pace)
        self.click(form.go)

    def pip(self, pips, number):
        """Click the pip with that number in a row of pips."""
        self.click(pips, pips.pip_rect(number).center().toPoint())

    def texts(self, view, field="text"):
        """Return the text, or another `field`, of the first cell in each row of a list."""
        return [getattr(view.rows.cell(row, 0), field) for row in range(view.rows.rowCount())]

    def row(self, view, text, column=0, tick=False, keys=NO_KEYS):
        """Click a list's row, given by its text or its number.

        With `tick`, click the left end of the cell, where a tick box is. `keys` are the modifier keys to hold down.
        """
        self.reach(view)
        number = text if isinstance(text, int) else self.texts(view).index(text)
        index = view.rows.index(number, column)
        view.scrollTo(index)
        rect = view.visualRect(index)
        point = QPoint(rect.x() + 14, rect.center().y()) if tick else rect.center()
        QTest.mouseClick(view.viewport(), LEFT, keys, point)
        self.settle()

    def cards(self, view):
        """Return each card's model index, by the card's title."""
        model = view.cards
        places = (model.index(row, n) for row in range(model.rowCount()) for n in range(model.columnCount()))
        return {index.data(): index for index in places if model.card(index) is not None}

    def face(self, view, title):
        """Return what the card with that title shows."""
        return self.cards(view)[title].data(CELL_ROLE)

    def card(self, view, title, command=None):
        """Click the card with that title, or choose `command` from the menu in its corner."""
        self.reach(view)
        index = self.cards(view)[title]
        view.scrollTo(index)
        rect = view.visualRect(index)
        target = corner_of(rect) if command else rect
        QTest.mouseClick(view.viewport(), LEFT, NO_KEYS, target.center())
        self.settle()
        if command:
            self.pick(view, command)

    def cell(self, view, text, column=0):
        """Return the cell in that column of the row with that text."""
        return view.rows.cell(self.texts(view).index(text), column)

    def page(self, name):
        """Click the page's name in the navigation list, and return the page."""
        owner = self.builder or self.view
        self.row(owner.ui.nav, name)
        return owner.ui.pages.page

    def tab(self, tabs, title):
        """Click the tab with that title."""
        bar = tabs.tabBar()
        self.click(bar, bar.tabRect([bar.tabText(n) for n in range(bar.count())].index(title)).center())

    def offers(self, bar):
        """Return the names of the visible buttons in a button bar."""
        return [button.accessibleName() for button in bar.findChildren(QPushButton) if button.isVisible()]

    def offer(self, bar, start):
        """Click the bar's first visible button whose name begins with `start`."""
        buttons = [b for b in bar.findChildren(QPushButton) if b.isVisible() and b.accessibleName().startswith(start)]
        assert buttons, f"{start} is not among {self.offers(bar)}"
        self.click(buttons[0])

    def menu(self, button, start):
        """Click the button to open its menu, and choose the item that begins with `start`."""
        self.click(button)
        self.pick(button, start)

    def pick(self, owner, start):
        """Choose the item that begins with `start` from the menu that is open inside `owner`."""
        menu = next(menu for menu in owner.findChildren(QMenu) if menu.isVisible())
        action = next(action for action in menu.actions() if action.text().startswith(start))
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
        self.settle()
        self.activate()

    def drop(self, *paths):
        """Drop these files on the window."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        self.window.dropEvent(QDropEvent(QPointF(400, 300), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
        self.settle()

    def every_page(self, sample):
        """Visit each page and tab of each kind of document, and yield while each one is on show."""
        yield
        hero = with_build(replace(sample("wasteland"), name="R&D <b>x</b>" * 20), gear=sample("fantasy").build.gear)
        for value in (new_character(DEFAULT), hero, table_of(hero, star()), InstalledSettings().get("wasteland")):
            self.open(value)
            view = self.view
            for name in self.texts(view.ui.nav) if hasattr(view, "pager") else [None]:
                page = self.page(name) if name else view
                yield
                for tabs in page.findChildren(QTabWidget):
                    for number in range(1, tabs.count()):
                        self.tab(tabs, tabs.tabText(number))
                        yield
                    tabs.setCurrentIndex(0)  # where the next set of tabs may be
        self.press("Ctrl+T")
        yield

    def message(self):
        """Close the open message boxes, and return their text."""
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        text = "\n".join(box.text() for box in boxes)
        for box in boxes:
            box.close()
        self.settle()
        self.activate()
        return text


def pdf_pages(path):
    """Return the text of each page of a PDF file."""
    with pdfplumber.open(path) as pdf:
        return [" ".join(page.extract_text(use_text_flow=True).split()) for page in pdf.pages]
