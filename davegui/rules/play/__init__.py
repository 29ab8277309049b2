"""Rolling, fighting and passing time."""
