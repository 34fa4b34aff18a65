"""LaTeX and Markdown, turned into HTML ahead of time."""
