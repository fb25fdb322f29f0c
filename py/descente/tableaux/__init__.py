"""D’un fichier à ses colonnes."""
