"""matplotlib in a cell. This package is downloaded with it: see atelier/cells/pyplot.py."""
