"""The Director's Table."""
