"""JSON to values and back, the version gate, and the one safe write."""
