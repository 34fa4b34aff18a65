"""From a folder on disk to a validated example."""
