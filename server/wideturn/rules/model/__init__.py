"""What stands on the grid, and the figures that follow from its fields."""
