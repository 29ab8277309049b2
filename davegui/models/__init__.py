"""Open documents, and the Qt item models over them."""
