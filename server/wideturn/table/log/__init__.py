"""Events as sentences for the log and cues for the animation."""
