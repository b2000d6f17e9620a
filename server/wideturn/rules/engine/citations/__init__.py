"""For each rule: our words for it, its place in the book, and our ruling."""

from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import characters, collisions, driving, table

BOOK = driving.CITATIONS | collisions.CITATIONS | characters.CITATIONS | table.CITATIONS


def cite(key: str, citation: Citation) -> str:
    """Adds a rule that only one act plays. Log lines store its key."""
    assert key not in BOOK, f"Two rules are called {key}."
    BOOK[key] = citation
    return key
