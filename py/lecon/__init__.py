"""This lesson: its scenes, its computed numbers, and its exercises' figures."""
