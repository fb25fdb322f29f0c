"""Les figures et les curseurs."""
