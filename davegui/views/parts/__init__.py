"""Forms that more than one page embeds."""
