"""The window, and one thin controller for each form."""
