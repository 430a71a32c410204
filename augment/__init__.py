"""Mizumashi: text data augmentation for Japanese and English."""

from augment.augmenter import Augmenter, Inspection
from augment.errors import AugmentError
from augment.text.candidate import Candidate, Edit, Entity

__all__ = ["AugmentError", "Augmenter", "Candidate", "Edit", "Entity", "Inspection"]
