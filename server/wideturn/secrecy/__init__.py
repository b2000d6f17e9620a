"""The game as an audience may know it. All that leaves the server is made from this alone."""
