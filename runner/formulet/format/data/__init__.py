"""From a CSV file to rows of typed values."""
