"""The dice roller: the latest result, the next roll, and the details of a hit."""
