from PySide6.QtGui import QColor, QImage, QPainter

from tests.builders import star


def test_a_chosen_portrait_is_painted_on_the_page(app, answers, tmp_path):
    picture = QImage(80, 80, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    with QPainter(picture) as painter:
        painter.fillRect(40, 0, 40, 80, QColor("blue"))
    picture.save(str(tmp_path / "face.png"))
    app.open(star())
    ui = app.page("Concept").ui

    def halves(widget):
        """The colour on each side of the middle, rounded because the picture may be stored with loss."""
        image = widget.grab().toImage()
        middle, step = image.rect().center(), min(image.width(), image.height()) // 4
        sides = (image.pixelColor(middle.x() + way * step, middle.y()) for way in (-1, 1))
        return [tuple(round(part) for part in side.getRgbF()[:3]) for side in sides]

    red_and_blue = [(1, 0, 0), (0, 0, 1)]
    answers.next = [[tmp_path / "face.png"]]
    app.click(ui.choose_portrait)
    assert halves(ui.portrait) == red_and_blue
    app.click(ui.remove_portrait)
    assert red_and_blue != halves(ui.portrait)
