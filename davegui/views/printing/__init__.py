"""The Sheet panel, and sending its pages out."""
