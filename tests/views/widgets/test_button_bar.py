from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox, QVBoxLayout, QWidget

from davegui.views.widgets.button_bar import ButtonBar


def test_a_click_does_nothing_if_what_was_being_typed_withdraws_its_offer(qtbot):
    window, number, bar, done = QWidget(), QSpinBox(keyboardTracking=False), ButtonBar(), []
    layout = QVBoxLayout(window)
    layout.addWidget(number)
    layout.addWidget(bar)
    bar.offer([("Buy", lambda: done.append("bought"))])
    number.valueChanged.connect(lambda: bar.offer([]))
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    number.setFocus()
    number.selectAll()
    QTest.keyClicks(number, "5")
    bar.button("Buy").click()
    assert (number.value(), done) == (5, [])
