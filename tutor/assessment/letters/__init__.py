"""Letters and spelt words, judged frame by frame."""
