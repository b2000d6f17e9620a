"""A GM's own place, where one secret link leads to her tables and her shelf."""
