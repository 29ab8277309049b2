"""The Play page: the character sheet, with everything on it ready to click."""
