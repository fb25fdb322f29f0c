"""Last touches to a built site: its pages' heads, offline use and the archive."""
