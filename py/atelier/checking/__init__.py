"""Checking an exercise."""
