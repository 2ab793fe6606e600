"""From the network's maps to a wall graph. Lengths are pixels at the working scale."""
