"""An unofficial, offline character builder for The Dave System."""

__version__ = "1.1.0"
