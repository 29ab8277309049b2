"""What the whole game is made of: values, Stats, rule numbers, effects, entries, dice and odds."""
