"""Starting a new example."""
