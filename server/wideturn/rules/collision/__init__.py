"""A move under way, and all that it meets."""
