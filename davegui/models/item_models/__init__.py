"""The Qt item models behind forms, lists and grids."""
