"""What a snippet imports: found as Node.js would, and made ready for the harness."""
