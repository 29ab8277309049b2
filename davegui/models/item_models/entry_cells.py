"""What a list shows of any entry: its art and its whole text."""

from davegui.art import art_of
from davegui.models.item_models.rows import Cell
from davegui.rules.basics.entries import CREDIT_WORDS, Boon, Credit, Entry
from davegui.rules.basics.words import joined
from davegui.sheet.content.entries import entry_text


def credit_of(source: Credit) -> str:
    """Return the mark of an entry that comes from the book or from the player's table. Our own entries have none."""
    return "" if source == "ours" else CREDIT_WORDS[source]


def entry_cell(entry: Entry) -> Cell:
    """Return a row with the entry's art and all of its text. Drawbacks are kept apart, to be shown in red."""
    wording = entry_text(entry)
    asides = [(f"{aside.label}: {aside.text}", aside.tone == "bad") for aside in wording.asides]
    return Cell(
        entry.title,
        joined(" ", wording.written or wording.text, *(text for text, is_bad in asides if not is_bad)),
        tone=entry.stat if isinstance(entry, Boon) and entry.stat else "accent",
        art=art_of(entry),
        warning=joined(" ", *(text for text, is_bad in asides if is_bad)),
    )
