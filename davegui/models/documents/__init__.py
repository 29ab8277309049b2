"""Open documents, their undo history, and the saving and drafts that keep them from being lost."""
