"""The class page: read the files that students hand in, and sum them up."""
