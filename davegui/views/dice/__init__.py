"""The Dice panel, and the controls that set up a roll and show its result."""
