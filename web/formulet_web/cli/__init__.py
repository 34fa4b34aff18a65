"""The commands that publish a collection."""
