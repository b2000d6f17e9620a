"""The six actions, the driving check, and the steps of a move."""
