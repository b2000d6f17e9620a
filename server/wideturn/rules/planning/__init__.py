"""Looking ahead: where a move can end, the best way there, and the odds."""
