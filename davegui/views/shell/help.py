"""The Help menu's dialogs: the searchable rules reference, and About."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QLineEdit, QWidget

from davegui import __version__
from davegui.models.app_context import AppContext
from davegui.rules.basics.words import search_form
from davegui.rules.play.reference import YOURS, topics
from davegui.storage.folders import data_folder
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.glossary_links import connect_terms
from davegui.views.entries.entry_html import heading, paragraph
from davegui.views.widgets.prose_pane import ProsePane


class ReferenceForm(Form):
    """The form of the rules reference."""

    file = "shell/reference"

    search: QLineEdit
    text: ProsePane
    buttons: QDialogButtonBox


class Reference(QDialog):
    """The dialog that shows and searches the rules, with the current character's numbers."""

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent)
        self.ui = ReferenceForm(self)
        self._context = context
        self.ui.buttons.rejected.connect(self.close)
        connect_terms(self.ui, context)
        for signal in (self.ui.search.textChanged, context.subject_changed, context.changed, context.workspace.changed):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        character = self._context.character
        words = search_form(self.ui.search.text()).split()
        parts = []
        setting = self._context.setting_of(character) if character else default_setting()
        for topic in topics(character.rules if character else setting.rules, setting, character, every=True):
            lines = [
                line for line in topic.lines if all(word in search_form(f"{topic.title} {line}") for word in words)
            ]
            if lines:
                parts.append(heading(topic.title, "accent"))
            for line in lines:
                subject, _, text = line.partition(": ")
                parts.append(paragraph(text, f"{subject}:", "good" if subject == YOURS else "text"))
        self.ui.text.show_html("".join(parts) or paragraph("No rule matches the search.", tone="muted"))


class AboutForm(Form):
    """The form of the About dialog."""

    file = "shell/about"

    logo: QLabel
    version: QLabel
    folder: QLabel
    buttons: QDialogButtonBox


class About(QDialog):
    """The dialog that shows the version and the data folder."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        ui = AboutForm(self)
        ui.logo.setPixmap(QGuiApplication.windowIcon().pixmap(64, 64))
        ui.version.setText(f"Version {__version__}")
        ui.folder.setText(f"Installed Settings, saved versions and drafts are in {data_folder()}")
        ui.buttons.rejected.connect(self.close)
        self.finished.connect(self.deleteLater)
