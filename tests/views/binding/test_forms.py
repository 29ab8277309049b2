"""The forms are real Designer forms, and their declarations are true."""

import importlib
import pkgutil
import re
from functools import cached_property
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QPushButton, QWidget

import davegui.views
from davegui.assets import FORMS, RESOURCES
from davegui.models.documents.document import Document
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.views.binding.form import Form, FormError, embed
from davegui.views.binding.panel import Panel
from davegui.views.binding.view import View
from tests.builders import star

for module in pkgutil.walk_packages(davegui.views.__path__, "davegui.views."):
    importlib.import_module(module.name)


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


DECLARED = [form for form in descendants(Form) if "file" in vars(form)]
PASSIVE = {"QLabel", "QFrame", "QWidget", "QScrollArea", "QMenuBar", "QMenu", "QStackedWidget", "QSplitter", "Line"}


def test_every_form_is_declared_once():
    assert sorted(form.path() for form in DECLARED) == sorted(FORMS.rglob("*.ui"))


@pytest.mark.parametrize("form", DECLARED, ids=lambda form: form.file)
def test_a_declaration_is_that_of_its_form(form):
    root = ElementTree.parse(form.path()).getroot()
    parts = [part for part in root.find("widget").iter() if part.tag in ("widget", "action", "layout", "spacer")][1:]
    drawn = {part.get("name"): part.get("class", "QAction") for part in parts}
    declared = {name: kind.__name__ for name, kind in form.declared().items()}
    controls = {p.get("name") for p in parts if p.tag in ("widget", "action") and p.get("class") not in PASSIVE}
    assert len(drawn) == len(parts), "a name is used twice"
    assert declared.items() <= drawn.items()
    assert controls <= declared.keys()
    assert not [name for name in drawn if re.fullmatch(r"(label|frame|widget|layout|spacer|\w*[A-Z]\w*)(_\d+)?", name)]
    assert not {"QSpinBox", "QComboBox"} & set(drawn.values()), "use NumberEdit and Combo"
    for custom in root.iter("customwidget"):
        assert getattr(importlib.import_module(custom.findtext("header")), custom.findtext("class"))
    for icon in root.iter("normaloff"):
        assert (form.path().parent / icon.text).resolve().is_relative_to(RESOURCES.resolve())
        assert (form.path().parent / icon.text).is_file()


def forms_of(controller):
    """Return the forms that are named in the controller's `__init__`, or in that of a base class."""
    makers = [vars(base).get("__init__") for base in controller.__mro__]
    named = {name for maker in makers if hasattr(maker, "__code__") for name in maker.__code__.co_names}
    return [form for form in DECLARED if form.__name__ in named]


def part_names(form):
    parts = ElementTree.parse(form.path()).iter()
    return [part.get("name") for part in parts if part.tag in ("widget", "action", "layout")]


def test_no_controller_has_a_property_with_a_widgets_name():
    """PySide6 reads and sets each widget as an attribute of its controller, before the controller is ready."""
    pairs = [(controller, form) for controller in descendants(QWidget) for form in forms_of(controller)]
    assert {form for _, form in pairs} >= {form for form in DECLARED if not form.file.startswith("entries/effect_")}
    assert not [
        (controller.__name__, name)
        for controller, form in pairs
        for name in part_names(form)
        if isinstance(getattr(controller, name, None), property | cached_property)
    ]


DRAWN = """<ui version="4.0"><class>Trial</class><widget class="QWidget" name="Trial">
<layout class="QVBoxLayout" name="column">
 <item><widget class="QLineEdit" name="first">
  <property name="field" stdset="0"><string>{field}</string></property></widget></item>
 <item><widget class="Line" name="rule">
  <property name="orientation"><enum>Qt::Vertical</enum></property></widget></item>
 <item><widget class="QLabel" name="after"><property name="text"><string>After</string></property></widget></item>
 <item><widget class="QWidget" name="slot"><layout class="QVBoxLayout" name="slot_layout"/></widget></item>
 <item><widget class="QLineEdit" name="second"/></item>
 <item><widget class="QPushButton" name="third">
  <property name="icon"><iconset><normaloff>dot.png</normaloff>dot.png</iconset></property></widget></item>
</layout></widget>
<tabstops><tabstop>third</tabstop><tabstop>first</tabstop><tabstop>second</tabstop></tabstops></ui>"""


@pytest.fixture
def trial(app, tmp_path):
    def load(field="name", edits=(Character,), **declared):
        (tmp_path / "trial.ui").write_text(DRAWN.format(field=field))
        QImage(app.window.ui.plus.grab().toImage()).save(str(tmp_path / "dot.png"))
        form = type(
            "TrialForm", (Form,), {"file": str(tmp_path / "trial"), "edits": edits, "__annotations__": declared}
        )
        app.window.ui.notice_slot.show()
        return embed(app.window.ui.notice_slot, View, form, Document(star()), app.context)

    return load


def test_a_line_an_icon_and_the_tab_order_from_designer_all_work(app, trial):
    ui = trial(first=QLineEdit, rule=QFrame, after=QLabel, slot=QWidget, second=QLineEdit, third=QPushButton).ui
    assert (ui.rule.frameShape(), ui.after.isVisible(), ui.first.text()) == (QFrame.Shape.VLine, True, "Mara")
    assert not ui.third.icon().isNull()
    late = embed(ui.slot, QLineEdit)
    ui.third.setFocus()
    for wanted in (late, ui.first, ui.second):
        app.press("Tab")
        assert wanted.hasFocus()
    app.press("Shift+Tab")
    assert ui.first.hasFocus()


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({"field": "nmae"}, '"nmae" of first leads nowhere'),
        ({"field": "play.chld"}, "leads nowhere"),
        ({"field": "name.first"}, "leads nowhere"),
        ({"edits": ()}, "does not say what it edits"),
        ({"frist": QLineEdit}, "has no QLineEdit called frist"),
        ({"first": QLabel}, "has no QLabel called first"),
    ],
)
def test_a_form_that_disagrees_with_its_controller_fails_as_it_loads(trial, faults, message):
    with pytest.raises(FormError, match=message):
        trial(**faults)


def test_enter_presses_whichever_button_has_the_focus(app):
    app.open(star())
    page = app.page("Advance")
    app.toggle_permission()
    for button in (page.ui.session, app.builder.ui.permission):
        button.setFocus()
        app.press("Return")
    assert (traits(app.value).xp_earned, app.value.permission) == (3, False)
    app.dice.next = [1, 1, 1]
    app.press("Ctrl+1")
    app.tray.offers.findChildren(QPushButton)[0].setFocus()
    app.press("Enter")
    assert figures.spark(app.value) == 4


def test_enter_in_a_field_presses_no_button(app):
    app.open(star())
    app.enter(app.page("Concept").ui.concept, "Pilot")
    assert (app.value, app.window.doc.stack.count()) == (star(concept="Pilot"), 1)


def test_a_labels_buddy_is_in_its_own_form(app, sample):
    buddies = 0
    for _ in app.every_page(sample):
        for panel in app.window.findChildren(Panel):
            own = list(panel.ui.widgets.values())
            for buddy in filter(None, (label.buddy() for label in own if isinstance(label, QLabel))):
                buddies += 1
                assert buddy in own
    assert buddies > 100
