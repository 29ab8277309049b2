"""Reading and writing an entry, for a character and a Setting alike."""
