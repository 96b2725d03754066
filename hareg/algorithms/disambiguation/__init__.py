"""Word sense disambiguation: one module a method, over the records of `problem`."""
