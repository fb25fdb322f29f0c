"""`make bench`. Every figure is set against a reference taken in the same run."""
