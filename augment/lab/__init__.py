"""Does augmentation help? Splits, arms, classifiers, statistics and the published experiments."""
