"""Connects Designer forms to the values that they show and edit."""
