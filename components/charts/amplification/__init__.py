"""Charts of what spread in the data itself."""
