"""Pieces that play themselves. `pilot` is the way in."""
