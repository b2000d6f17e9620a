"""Wideturn: a shared battle grid that plays the Pathfinder vehicle rules."""
