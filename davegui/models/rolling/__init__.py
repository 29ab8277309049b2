"""Rolling dice: the next roll, the roll being shown, the log, and the rolls of a group."""
