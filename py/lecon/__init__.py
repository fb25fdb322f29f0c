"""This lesson: its scenes, its computed numbers, and its exercises' figures."""

OPENING_TABLE = "ames"
