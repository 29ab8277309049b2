"""The pieces that layouts share: headings, panels, trackers and lists."""
