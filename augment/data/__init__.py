"""Files in and out, the catalogue of data sets, and augmenting a whole table."""
