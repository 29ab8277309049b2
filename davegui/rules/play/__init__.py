"""The rules that apply during play: rolling dice, taking hits, using abilities and passing game time."""
