"""The character editor, with its pages and the panels that those pages are made of."""
