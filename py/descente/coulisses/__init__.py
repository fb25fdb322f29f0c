"""Ce qui entoure les calculs sans en faire partie : contrôles et typographie."""
