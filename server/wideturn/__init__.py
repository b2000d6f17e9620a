"""Wideturn: a shared battle grid for chases, races and sea fights."""
