"""Vehicles that drive themselves. `driver` is the way in."""
