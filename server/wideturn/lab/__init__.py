"""The wide-turn lab: a set-up read from a URL, and what the engine makes of it. Nothing is kept."""
