"""Our Markdown syntax, and the HTML that it becomes."""
