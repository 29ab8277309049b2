"""The Setting editor and its pages."""
