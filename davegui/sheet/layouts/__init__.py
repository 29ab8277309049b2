"""The layouts, each of which arranges one kind of printout on pages."""
