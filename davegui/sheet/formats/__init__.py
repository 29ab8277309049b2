"""What leaves the app: PDF, print, pictures and Markdown."""
