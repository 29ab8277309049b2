"""Takes the manual's pictures from the real window, with no display: `python -m tests.manual_pictures [NAME...]`.

Each picture starts a new app with an empty data folder and seeded dice. The characters are those of a ready evening.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from msgspec.structs import replace
from PIL import Image, ImageQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from davegui import cli
from davegui.rules.building import advancement, equipment
from davegui.rules.directing.table import edit_members
from davegui.storage.formats import load
from davegui.storage.preferences import Preferences
from davegui.storage.ready_evenings import evening_path
from davegui.views.files import dialogs
from tests.builders import DAY, shipped
from tests.views.driver import Driver
from tests.views.table.directing import merge_review, roll_initiative, saved

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WINDOW_SIZE = (1366, 768)
ANIMATION_MS = 1500  # long enough for the dice to land and the sheet's preview to be drawn
BOONS = """\
Boon\tStat\tNeeds\tDescription
Cloud Reader\tSmarts\tSmarts 3\tYou know tomorrow's weather. You have Knack on rolls to read the sky.
Rope Dancer\tAgility\t\tYou have Knack on rolls to climb rigging or to keep your balance.
Storm Voice\tPresence\tPresence 3\tYou may spend 1 Spark to be heard by everyone within a mile.
Sky Legs\tVigor\t\tYou are never airsick, and you can eat whatever the cook serves.
"""


def open_evening(app):
    """Open the Fantasy Setting's ready evening from the start page."""
    app.click(app.setting_card("Fantasy").evening)


def open_star(app, folder):
    """Open the evening's first Star from a file of its own, as a player does. Return that file."""
    path = saved(folder, replace(load(evening_path(shipped("fantasy"))).cast[0], seat=0))
    app.drop(path)
    return path


def photograph(app, widget=None):
    """Return a picture of the widget, or else of the whole window, once it is still."""
    QTest.qWait(ANIMATION_MS)
    app.window.toast.hide()
    return ImageQt.fromqpixmap((widget or app.window).grab())


def start(app, _folder):
    return photograph(app)


def builder(app, _folder):
    app.click(app.setting_card("Fantasy").new_character)
    page = app.page("Archetype")
    app.type(page.ui.name, "Wren Ashdown")
    app.card(page.ui.cards, list(app.cards(page.ui.cards))[1])
    return photograph(app)


def forge(app, folder):
    open_star(app, folder)
    app.page("Forge")
    return photograph(app)


def play(app, folder):
    open_star(app, folder)
    app.page("Play")
    app.dice.next = [6, 4, 5, 2]
    app.press("Ctrl+5")
    return photograph(app)


def adventure(app, _folder):
    open_evening(app)
    app.click(app.view.pages["adventure"].ui.next_scene)
    return photograph(app)


def table(app, _folder):
    """The evening's last fight, after a few attacks."""
    open_evening(app)
    app.tab(app.view.ui.tabs, "Fight")
    page = app.view.pages["fight"]
    last_fight = app.value.encounters[-1].title
    app.offer(page.between.ui.starts, next(each for each in app.offers(page.between.ui.starts) if last_fight in each))
    roll_initiative(app)
    app.click(page.ui.no_session)
    page.ui.order.setFocus()
    app.press(*("R", "N") * 4)
    return photograph(app)


def import_preview(app, _folder):
    app.menu_item("file_menu", "new_setting")
    app.page("Import")
    QApplication.clipboard().setText(BOONS)
    app.press("Ctrl+V")
    return photograph(app)


def after_the_evening(star):
    """Return the Star with a session's XP, a reward and a Wound."""
    star = equipment.earn(advancement.award_session(star, DAY), 250)
    return replace(star, play=replace(star.play, wounds=1))


def merge(app, folder):
    """What a player sees when their character comes back from the evening with XP, money and a Wound."""
    evening = load(evening_path(shipped("fantasy")))
    star = evening.cast[0]
    own_file = saved(folder, star)
    doc = app.open(replace(evening, cast=(), encounters=()))
    app.drop(own_file)
    doc.apply("Play the evening", lambda table: edit_members(table, [table.cast[0].seat], after_the_evening))
    dialogs.ask_folder = lambda *_: folder
    app.tab(app.view.ui.tabs, "Cast")
    app.click(app.view.ui.send_back)
    app.press("Ctrl+T")
    app.drop(own_file)
    app.drop(next(folder.glob(f"{star.name} from *.json")))
    return photograph(app, merge_review(app))


def sheet(app, folder):
    """Both sides of the full sheet, side by side."""
    pdf = folder / "sheet.pdf"
    cli.main(["export", str(open_star(app, folder)), "-o", str(pdf), "--paper", "a4"])
    front, back = (page.render(scale=1.25).to_pil() for page in pypdfium2.PdfDocument(pdf.read_bytes()))
    gap = 12
    both = Image.new("RGB", (2 * front.width + 3 * gap, front.height + 2 * gap), "lightgrey")
    both.paste(front, (gap, gap))
    both.paste(back, (front.width + 2 * gap, gap))
    return both


# The function that takes each picture, and its theme, by the name of its file.
PICTURES = {
    "start": (start, "light"),
    "builder": (builder, "light"),
    "forge": (forge, "dark"),
    "play": (play, "dark"),
    "adventure": (adventure, "light"),
    "table": (table, "dark"),
    "import": (import_preview, "light"),
    "merge": (merge, "light"),
    "sheet": (sheet, "light"),
}


def take(name, folder):
    """Start an app whose files are all in the empty `folder`, and return the named picture."""
    scene, theme = PICTURES[name]
    os.environ["DAVEGUI_HOME"] = str(folder / "data")
    Preferences(theme=theme).save()
    app = Driver()
    app.window.resize(*WINDOW_SIZE)
    app.settle()
    try:
        return scene(app, folder)
    finally:
        app.dispose()


def with_few_colours(picture):
    """Return the picture in 256 colours, which makes its file much smaller. Dithering keeps the gradients smooth."""
    picture = picture.convert("RGB")
    return picture.quantize(palette=picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3))


def main(names):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QApplication(["davegui", "-style", "fusion"])
    for name in names or PICTURES:
        with TemporaryDirectory() as folder:
            picture = take(name, Path(folder))
        path = IMAGES / f"{name}.png"
        with_few_colours(picture).save(path, optimize=True)
        print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
