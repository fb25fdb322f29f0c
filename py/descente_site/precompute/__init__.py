"""Running Python at build time, so that a page is whole before Python arrives."""
