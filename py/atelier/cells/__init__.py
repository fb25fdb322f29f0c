"""Running a cell."""
