"""Each way of arranging what a sheet says on pages."""
