"""All Cypher, behind one gateway."""
