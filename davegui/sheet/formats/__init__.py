"""The output formats: PDF, print, PNG and Markdown."""
