"""Shows a popup that explains a game term when it is clicked, with a link to the rule."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from davegui.models.app_context import AppContext
from davegui.rules.play.glossary import Term, meaning
from davegui.views.binding.form import Form
from davegui.views.widgets.controls import add_items, add_text, on_click


def explain_term(parent: QWidget, context: AppContext, term: Term, at: QPoint) -> None:
    found = meaning(term, context.next_roll.rules)
    menu = QMenu(parent)
    add_text(menu, found.text)
    add_items(menu, [(f"Read the rule: {found.word}", lambda: context.rule_wanted.emit(found.word))])
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


def connect_terms(form: Form, context: AppContext) -> None:
    """Make the form's term links and term buttons open their explanations."""
    for widget in form.widgets.values():
        if on_term := getattr(type(widget), "on_term", None):  # This saves a start from importing ProsePane.
            on_term(widget, partial(explain_term, widget, context))
        elif isinstance(widget, QAbstractButton) and widget.property("term"):
            on_click(widget, partial(_explain_button, widget, context))


def _explain_button(button: QWidget, context: AppContext) -> None:
    explain_term(button, context, button.property("term"), button.mapToGlobal(button.rect().bottomLeft()))
