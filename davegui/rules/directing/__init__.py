"""The rules for the Director's Table: its cast, encounters, fights and forecasts, and merging players' files."""
