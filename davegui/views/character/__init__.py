"""A character's pages."""
