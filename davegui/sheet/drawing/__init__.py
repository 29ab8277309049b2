"""Type, shapes and inks, and the rows that hold them."""
