"""Writing files and folders so that a failure or a kill leaves them whole."""
