"""Turns characters, Tables and Settings into pages, pictures and text.

`content` decides what is said, `layouts` decides where it goes, and `formats` writes it out.
"""
