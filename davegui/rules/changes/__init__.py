"""The one comparison of two versions, and what can be done with the changes that it finds."""
