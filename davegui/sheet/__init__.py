"""Values to pages, pictures and text. `wording` decides what is said; the rest decides where it is drawn."""
