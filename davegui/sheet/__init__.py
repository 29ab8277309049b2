"""Values to pages. One renderer serves the preview, the printer and PDF."""
