"""The page that is shown on opening a Setting's file that is not the installed copy, such as one from a Director."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.art import art_of
from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.rules.basics.rule_numbers import DEFAULT_NUMBERS, changed_numbers
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import with_count
from davegui.rules.changes.setting_news import changed_entries, setting_changes
from davegui.rules.setting.hidden_entries import hidden_lost, players_copy
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Setting, offered_entries
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.entry_html import heading, paragraph
from davegui.views.files import install_setting
from davegui.views.printing import setting_exports
from davegui.views.theme import tone_of
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.emblem import Emblem, Picture
from davegui.views.widgets.prose_pane import ProsePane

MAX_CHANGES = 200  # in each section; the rest are only counted
MAX_DESCRIPTION = 1500  # characters


class ReceivedSettingForm(Form):
    """The widgets of the page for a received Setting."""

    file = "setting/received"

    emblem: Emblem
    name: ElidedLabel
    standing: QLabel
    details: ProsePane
    edit: QPushButton
    handbook: QPushButton
    take: QPushButton
    make: QPushButton


def _section_html(title: str, lines: list[str]) -> str:
    """Return a heading and a bulleted list, cut short if it is very long. Return "" if there are no lines."""
    if not lines:
        return ""
    shown = [line if len(line) <= MAX_DESCRIPTION else line[:MAX_DESCRIPTION] + "…" for line in lines[:MAX_CHANGES]]
    if len(lines) > MAX_CHANGES:
        shown.append(f"…and {len(lines) - MAX_CHANGES:,} more")
    return heading(title) + "".join(paragraph(f"• {line}") for line in shown)


def _details_html(setting: Setting, earlier: Setting | None) -> str:
    """Return a description of `setting`, including what has changed since the `earlier` copy if there is one."""
    sizes = (
        f"{CATEGORY_WORDS[list_name]} {size:,}"
        for list_name in LIST_CATEGORIES
        if (size := len(offered_entries(setting, list_name)))
    )
    house_rules = setting.house_rules.strip()
    parts = [paragraph(setting.text), paragraph(" · ".join(sizes), tone="muted")]
    if earlier:
        parts.append(_section_html("Changed since your copy", setting_changes(earlier, setting)))
    if house_rules:
        parts.append(heading("House rules") + paragraph(house_rules))
    parts.append(_section_html("Changed rule numbers", changed_numbers(DEFAULT_NUMBERS, setting.rules)))
    if earlier is None and setting.builds_on_default:
        parts.append(_section_html("Compared with the default Setting", changed_entries(default_setting(), setting)))
    return "".join(parts)


class ReceivedSettingPage(View[Setting, ReceivedSettingForm]):
    """A page that describes a received Setting and how it differs from the installed copy.

    Its buttons install the Setting, edit it, export its handbook, or make a character in it.
    """

    def __init__(
        self, doc: Source[Setting], context: AppContext, edit: Callable[[], object], close: Callable[[], object]
    ) -> None:
        super().__init__(ReceivedSettingForm, doc, context)
        self._close = close
        context.installed_settings.forget()
        # The old copy is kept, so that the changes are still listed after the user installs the new version.
        self._earlier_copy = self._installed_copy()
        on_click(self.ui.edit, edit)
        on_click(
            self.ui.handbook, lambda: setting_exports.export_handbook(self, context, doc.value, for_director=False)
        )
        on_click(self.ui.take, self._install)
        on_click(self.ui.make, self._install_and_create_character)
        self.setFocusProxy(self.ui.make)

    def _installed_copy(self) -> Setting | None:
        """Return this computer's copy of the Setting, or else an installed Setting with the same name, or None."""
        settings = self.context.installed_settings
        installed = settings.copy_of(self.doc.value)
        return installed.setting if installed else settings.get(self.doc.value.name)

    def _is_up_to_date(self) -> bool:
        """Return whether the received Setting equals the installed copy, or the players' version of that copy."""
        installed_copy = self._installed_copy()
        return installed_copy is not None and self.doc.value in (
            installed_copy,
            players_copy(installed_copy, default_setting()),
        )

    def _loses_directors_entries(self, installed_copy: Setting) -> bool:
        """Return whether installing would drop entries of the installed copy that are only for the Director."""
        return hidden_lost(installed_copy, self.doc.value, default_setting()) > 0

    def _status_text(self) -> str:
        """Return a message that says how the received Setting relates to what is installed."""
        setting = self.doc.value
        installed_copy = self._installed_copy()
        if not name_key(setting.name):
            return "It has no name, so it cannot be installed. Edit it to give it one."
        if installed_copy is None:
            return "It is not installed on this computer."
        if installed_copy == setting:
            return "Your copy is up to date." if self._earlier_copy else "It is new here, and has been installed."
        if self._is_up_to_date():
            return "This is the players' copy of your Setting. Your own copy is kept, with its hidden entries."
        if installed_copy.identity != setting.identity:
            return f"A different Setting called {installed_copy.name} is installed. This one would take its place."
        if self._loses_directors_entries(installed_copy):
            return "Your copy has hidden entries that this file lacks. Updating removes them."
        changes = len(setting_changes(installed_copy, setting))
        places = with_count(changes, "place") if changes else "nothing that a player sees"
        return f"It differs from your copy in {places}. Making a character updates your copy."

    def refresh(self) -> None:
        ui = self.ui
        setting = self.doc.value
        installed_copy = self._installed_copy()
        if installed_copy and not self._is_up_to_date():  # the file has been replaced by a newer one
            self._earlier_copy = installed_copy
        ui.emblem.show_picture(Picture(art_of(setting), tone_of(setting)))
        ui.name.setText(title_of(setting))
        ui.standing.setText(self._status_text())
        is_update = self._earlier_copy is not None and self._earlier_copy.identity == setting.identity
        ui.details.show_html(_details_html(setting, self._earlier_copy if is_update else None))
        ui.take.setVisible(not self._is_up_to_date() and bool(name_key(setting.name)))
        ui.take.setText("Update my copy" if is_update else "Install it")
        ui.make.setEnabled(bool(name_key(setting.name)))

    def _install(self) -> None:
        """Install the Setting, unless it is up to date.

        The page already lists an ordinary update's changes, so the user is asked only about what the page cannot show.
        """
        installed_copy = self._installed_copy()
        setting = self.doc.value
        is_routine_update = (
            installed_copy is not None
            and installed_copy.identity == setting.identity
            and not self._loses_directors_entries(installed_copy)
        )
        if (path := self.doc.root.path) and not self._is_up_to_date():
            install_setting.install(self, self.context, setting, path, installed_copy if is_routine_update else None)

    def _install_and_create_character(self) -> None:
        self._install()
        if self._is_up_to_date():
            new_documents.character(self.context, self.doc.value, "star")
            self._close()
