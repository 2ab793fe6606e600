"""From a file to a plan: pages, structure, vectors, scale."""
