"""The game, as frozen values and pure functions: no Qt, no files, no global random or clock."""
