"""The syntax of each file format, in both directions."""
