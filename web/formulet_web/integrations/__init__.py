"""Examples inside other documentation tools. Each is an optional extra."""
