"""A Setting's lists, read from spreadsheets and from prose, and written as a workbook."""
