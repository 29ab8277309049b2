"""The character value and its journal, and everything that is computed from a character."""
