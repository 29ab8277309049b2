"""Making a character, and growing one."""
