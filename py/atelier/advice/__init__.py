"""What a student is told about code that fails, and how it can be mended."""
