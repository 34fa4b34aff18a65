"""Pages and widgets as text, whether they are then served or written to files."""
