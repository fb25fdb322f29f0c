"""Build time only: turns Markdown, `descente`, `atelier` and site_js into a static site."""
