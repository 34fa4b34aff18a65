"""Running an example's Python reference, and comparing with it."""
