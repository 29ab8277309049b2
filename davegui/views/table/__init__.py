"""The editor for a Director's Table, and its pages."""
