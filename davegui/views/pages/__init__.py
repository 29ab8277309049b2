"""The pages of a character, a Setting and a Table. No page imports another."""
