"""The Setting editor."""
