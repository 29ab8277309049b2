"""Importing a Setting's lists from spreadsheets and from prose, and exporting them as a workbook."""
