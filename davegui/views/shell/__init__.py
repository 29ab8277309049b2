"""The window around the editors."""
