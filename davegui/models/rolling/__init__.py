"""Rolls: the next one, the one on show, and those of a group."""
