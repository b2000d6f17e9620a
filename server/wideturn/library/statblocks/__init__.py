"""Reading the stat blocks that people paste. `reader.read_blocks` is the way in."""
