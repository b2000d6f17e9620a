"""What comes in and goes out as a file: maps, scenes, whole tables and the log."""
