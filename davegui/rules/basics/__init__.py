"""The building blocks of the game: values, Stats, rule numbers, effects, entries, dice and odds."""
