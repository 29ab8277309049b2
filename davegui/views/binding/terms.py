"""Game words explain themselves where they stand, and lead on to their rule."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QWidget, QWidgetAction

from davegui.models.session import Session
from davegui.rules.play.glossary import Term, meaning
from davegui.views.binding.form import Form
from davegui.views.theme import px
from davegui.views.widgets.controls import add_items, on_click
from davegui.views.widgets.prose_pane import ProsePane

WIDTH = 300


def explain(parent: QWidget, session: Session, term: Term, at: QPoint) -> None:
    found = meaning(term, session.next_roll.rules)
    menu = QMenu(parent)
    label = QLabel(menu)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(found.text)
    label.setWordWrap(True)
    label.setMargin(px(10))
    label.setFixedWidth(px(WIDTH))
    label.setMinimumHeight(label.heightForWidth(px(WIDTH)))
    text = QWidgetAction(menu)
    text.setDefaultWidget(label)
    menu.addAction(text)
    menu.setAccessibleName(found.text)
    add_items(menu, [(f"Read the rule: {found.word}", lambda: session.rule_wanted.emit(found.word))])
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


def connect_terms(form: Form, session: Session) -> None:
    for widget in form.widgets.values():
        if isinstance(widget, ProsePane):
            widget.on_term(partial(explain, widget, session))
        elif widget.property("term") and isinstance(widget, QAbstractButton):
            on_click(widget, partial(_explain_button, widget, session))


def _explain_button(button: QWidget, session: Session) -> None:
    explain(button, session, button.property("term"), button.mapToGlobal(button.rect().bottomLeft()))
