"""An unofficial, offline character builder for The Dave System."""

__version__ = "2.0.0"
