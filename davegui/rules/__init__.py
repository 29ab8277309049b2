"""The rules of the game, as frozen values and pure functions that use no Qt, files, clock or global randomness."""
