"""The item model for a grid of cards, which are grouped under headings and fill as many columns as fit."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from davegui.models.item_models.entry_cells import credit_of
from davegui.models.item_models.rows import CELL_ROLE, ROOT, Index, tooltip
from davegui.rules.basics.entries import Credit
from davegui.rules.basics.stats import Stats
from davegui.rules.character.framing import Framing

R = TypeVar("R")


class CardText(NamedTuple):
    """A paragraph on a card, with its theme colour."""

    text: str
    tone: str = "muted"


class CardContent(Struct, frozen=True):
    """Everything that one card shows."""

    title: str
    passages: tuple[CardText, ...] = ()
    art: str = ""
    tone: str = "accent"  # The theme colour of the art, or of its disc.
    has_disc: bool = True  # Whether the art is drawn as a round emblem.
    photo: str = ""  # The path of an image file, which takes the place of the art.
    framing: Framing = Framing()
    stats: Stats | None = None  # Shown after the first passage.
    chosen: bool = False
    dim: bool = False
    source: Credit = "ours"  # Who wrote the entry, which is shown as a small mark.

    @property
    def credit(self) -> str:
        """The sentence that explains the card's mark. Our own entries have none."""
        return credit_of(self.source)

    @property
    def lines(self) -> list[str]:
        """The card's title, passages, Stats and credit as plain text, for screen readers."""
        stats = self.stats.as_text() if self.stats else ""
        texts = [self.title, *(passage.text for passage in self.passages), stats, self.credit]
        return [text for text in texts if text]


class CardsModel(QAbstractTableModel, Generic[R]):
    """A table model in which each row is either a group's heading or a row of that group's cards.

    A card's content is computed only when the card is first shown.
    """

    shown = Signal()  # Other cards have been given to `show`.

    def __init__(self, content: Callable[[R], CardContent]) -> None:
        super().__init__()
        self._content_of = content
        self._groups: Sequence[tuple[str, Sequence[R]]] = ()
        self._rows: list[str | Sequence[R]] = []
        self._contents: dict[tuple[int, int], CardContent] = {}
        self._columns = 1

    def show(self, groups: Sequence[tuple[str, Sequence[R]]]) -> None:
        """Show these groups, each a heading and its cards. A group whose heading is empty gets no heading row."""
        self._groups = groups
        self._lay_out(self._columns)
        self.shown.emit()

    @property
    def count(self) -> int:
        return sum(len(cards) for _, cards in self._groups)

    def set_columns(self, columns: int) -> None:
        if columns != self._columns:
            self._lay_out(columns)

    def _lay_out(self, columns: int) -> None:
        """Split the groups into rows. The model is reset only if the shape of the grid has changed."""
        rows: list[str | Sequence[R]] = []
        for heading, cards in self._groups:
            if heading and cards:
                rows.append(heading)
            rows += [cards[start : start + columns] for start in range(0, len(cards), columns)]
        same_shape = columns == self._columns and list(map(_card_count, rows)) == list(map(_card_count, self._rows))
        if not same_shape:
            self.beginResetModel()
        self._rows = rows
        self._columns = columns
        self._contents = {}
        if not same_shape:
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, columns - 1))

    def headings(self) -> list[int]:
        """Return the numbers of the rows that are headings."""
        return [number for number, row in enumerate(self._rows) if isinstance(row, str)]

    def card(self, index: Index) -> R | None:
        """Return the card at an index, or None for a heading or an empty cell."""
        if not index.isValid():
            return None
        row = self._rows[index.row()]
        if isinstance(row, str) or index.column() >= len(row):
            return None
        return row[index.column()]

    def index_of(self, card: R) -> QModelIndex:
        for number, row in enumerate(self._rows):
            if not isinstance(row, str) and card in row:
                return self.index(number, row.index(card))
        return QModelIndex()

    def first(self) -> QModelIndex:
        """Return the index of the first card, which is invalid if there are no cards."""
        for number, row in enumerate(self._rows):
            if not isinstance(row, str):
                return self.index(number, 0)
        return QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.card(index) is None:
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.card(index)
        if card is None:
            row = self._rows[index.row()] if index.isValid() and index.column() == 0 else None
            return row if role == Qt.ItemDataRole.DisplayRole and isinstance(row, str) else None
        position = index.row(), index.column()
        if position not in self._contents:
            self._contents[position] = self._content_of(card)
        content = self._contents[position]
        if role == CELL_ROLE:
            return content
        if role == Qt.ItemDataRole.DisplayRole:
            return content.title
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(content.credit)
        return ", ".join(content.lines) if role == Qt.ItemDataRole.AccessibleTextRole else None


def _card_count(row: str | Sequence[object]) -> int:
    """Return the number of cards in a row, which is 0 for a heading."""
    return 0 if isinstance(row, str) else len(row)
