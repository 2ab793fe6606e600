"""Finds the centre lines of a shape made of walls. All lengths here are in metres.

The shape is cut into strips, where two of its edges face each other, and the joints left between them. Each joint ties
its strips' centre lines together, so the graph encloses exactly the areas that the shape does.
"""
