"""The parts of the Wordnet class, one module a subject."""
