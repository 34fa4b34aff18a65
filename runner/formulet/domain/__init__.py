"""What values an input or a result may take: a tree of kinds, parsed once from the declaration."""
