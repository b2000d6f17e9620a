"""Whose turn it is, what she may do, and doing it."""
