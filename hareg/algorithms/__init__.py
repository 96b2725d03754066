"""Pure code: arrays and records in, scores out."""
