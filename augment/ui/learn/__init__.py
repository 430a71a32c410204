"""The steps of the lesson. Each runs live on the reader's own sentence."""
