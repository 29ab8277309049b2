"""The Sheet panel with its print preview, and printing, exporting and sharing."""
