"""Supervised child processes that answer requests, one line each way."""
