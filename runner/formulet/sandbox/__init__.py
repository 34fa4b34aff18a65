"""Running JavaScript in isolation."""
