"""What the `descente` command does."""
