"""The join between a Designer form and the value that it shows."""
