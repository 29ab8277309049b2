"""The rules for creating a character and for advancing it with XP, gear and Trademark Items."""
