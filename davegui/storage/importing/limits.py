"""The limits on what is imported at once. Each is checked before the work or the memory that it guards is spent."""

from davegui.storage.errors import InvalidContent

MAX_ROWS = 20_000
MAX_COLUMNS = 52
MAX_TEXT = 16_000_000  # bytes of a text file, or letters of pasted text or of a workbook's cells
MAX_LINES = 100_000  # of text, counting the empty ones
MAX_WORKBOOK_CELLS = 200_000
OTHER_ROWS = 500  # Until the lists are found, this many more rows are allowed for titles, headings and notes.


def check_limit(amount: int, limit: int, what: str) -> None:
    """Raise `InvalidContent` if `amount` is over `limit`. `what` names the things that were counted."""
    if amount > limit:
        raise too_many(limit, what)


def too_many(limit: int, what: str) -> InvalidContent:
    """Return the error for input that is past a limit."""
    return InvalidContent(f"there are over {limit:,} {what}, which is the most that davegui imports at once")


def check_rows_so_far(count: int) -> None:
    """Raise `InvalidContent` if `count` rows are too many, even if some of them turn out not to be entries."""
    if count > MAX_ROWS + OTHER_ROWS:
        raise too_many(MAX_ROWS, "rows")
