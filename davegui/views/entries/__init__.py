"""Views that show and edit an entry, such as a Boon or a piece of gear, for both characters and Settings."""
