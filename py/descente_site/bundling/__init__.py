"""The scripts, styles and Python packs that a site serves."""
