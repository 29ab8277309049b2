"""The basics of drawing a page: text, shapes, colours, and the rows that hold them."""
