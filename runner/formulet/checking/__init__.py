"""`formulet check`: choose inputs, try them on both sides, report."""
