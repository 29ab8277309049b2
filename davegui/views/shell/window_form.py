"""The main window's form, in its own module because the menus and the panels use it too."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from davegui.views.binding.form import Form
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.tabs import Tabs


class WindowForm(Form):
    """The form of the main window, with its tabs, panels, menus and actions."""

    file = "shell/window"

    tabs: Tabs
    plus: QPushButton
    open_sheet: QPushButton
    close_side: QPushButton
    notice_slot: QWidget
    body: QWidget
    stack: PageStack
    side: QFrame
    sheet_slot: QWidget
    dice_slot: QWidget
    file_menu: QMenu
    recent_menu: QMenu
    versions_menu: QMenu
    share_menu: QMenu
    character_menu: QMenu
    dice_menu: QMenu
    new_character: QAction
    new_table: QAction
    new_setting: QAction
    open: QAction
    save: QAction
    save_as: QAction
    duplicate: QAction
    export_pdf: QAction
    print: QAction
    export_blank: QAction
    close_tab: QAction
    quit: QAction
    undo: QAction
    redo: QAction
    find: QAction
    surprise: QAction
    finish: QAction
    award_session: QAction
    unlock: QAction
    permission: QAction
    next_page: QAction
    previous_page: QAction
    roll_again: QAction
    real_dice: QAction
    tumble: QAction
    copy_log: QAction
    start_page: QAction
    next_tab: QAction
    previous_tab: QAction
    side_panel: QAction
    show_sheet: QAction
    show_dice: QAction
    theme_system: QAction
    theme_light: QAction
    theme_dark: QAction
    theme_contrast: QAction
    zoom_in: QAction
    zoom_out: QAction
    zoom_reset: QAction
    reference: QAction
    about: QAction
