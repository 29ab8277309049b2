"""The Setting, which holds a campaign's rule numbers and lists of entries, and the ways to edit and check it."""
