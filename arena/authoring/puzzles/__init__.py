"""Puzzles: solved positions of Dots and Boxes, in each of which a bot makes one move."""
