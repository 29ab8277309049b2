"""Opening, saving and choosing files, and the questions that they raise."""
