"""Opening, saving, merging and restoring files, with the dialogs that those actions need."""
