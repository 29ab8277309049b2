"""The rules for the Director's Table: its cast, encounters, fights, loot and forecasts."""
