"""Tables on disk. Everything here is bytes: the game's types belong to `table`."""
