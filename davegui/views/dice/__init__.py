"""The Dice panel."""
