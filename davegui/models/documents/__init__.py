"""Open values, their undo history, and what keeps them from being lost."""
