"""Builds the shipped word tables and the tagger: `python -m augment.builder NLTK_DATA`."""
