"""Exchanging characters between a player and a Table, and bringing in what was filled in on a sheet."""
