"""Scripts for maintainers, and what the tests and the benchmark share."""
