"""A campaign's numbers and lists."""
