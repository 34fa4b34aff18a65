"""One file for each kind of value. parsing.py has the table of them."""
