"""The parts of `benchmark`. Each module that the command names has a `report`, which gives the lines to print."""
