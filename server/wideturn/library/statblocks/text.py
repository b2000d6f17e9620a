"""Pasted text, without what its source did to it.

Every repeat in this package's patterns is bounded or cannot overlap with the next, so that the time
that they take grows only as the text does.
"""

import html
import re
import unicodedata

_TAGS = "a|b|i|u|s|em|strong|span|sup|sub|font|small|big|color|size|url|center|spoiler|quote|code"
_BREAKS = r"br|p|div|hr|h\d|li|ul|tr|td|table|html|body"
_LABELS = (
    "CR|XP|[LNC][GNE]|N|Init|AC|hp|Fort|Speed|Spd|Melee|Ranged|Space|Str|Base|CMB|Feats|Skills"
    "|Defensive|DR|Immune|Resist|SR|Weaknesses|Special|Languages|SQ|Aura|At"
    "|Squares|Maximum|Ramming|Propulsion|Driving|Crew|Decks|Large|Huge|Gargantuan|Colossal"
)
"""Those that start a line, and so stick to the one before when line breaks are dropped."""

_STEPS = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"(?:[\x1b␛][\[(]|\x9b)[0-?]{0,40}[@-~]", ""),  # A terminal's colours.
        (r"\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
        (r"\xad\n?|[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]", ""),
        (r"[\u2010-\u2015\u2212\u2043\u2500\u2e3a\u02d7\x96\x97]", "-"),
        ("×", "x"),
        ("\u2044", "/"),
        (r"[^\S\n]|[\x00-\x09\x0e-\x1f\x7f-\x9f\ud800-\udfff]", " "),
        (rf"[<\[]/?(?:{_BREAKS})(?:[ =/][^<>\[\]]{{0,300}})?[>\]]", "\n"),
        (rf"[<\[]/?(?:{_TAGS})(?:[ =][^<>\[\]]{{0,300}})?[>\]]", ""),
        (r"(?-i:\[[A-Z]{1,4}\d?\])", ""),  # The book that it comes from.
        (r"\]\([^()\s]{0,300}\)|\[\[(?:[^\[\]|\n]{0,100}\|)?", ""),
        (r"[*`\\\[\]†‡]|'{2,}|^[ >#]+", ""),
        (r"[_|]", " "),
        (r"[-=~]{3,}", "\n"),
        (r" +", " "),
        (r" ?\n[ \n]*", "\n"),
        (r"(\b(?:constant|at\swill|\dst|\dnd|\drd|\dth)-|/day-)\s", r"\1"),
        (r"(?-i:(?<=[A-Za-z][a-z])-\s(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2}))", ""),
        # Where a PDF had a ligature, a space often comes along.
        (r"\b(f|ref|rif) (?=l[aeiuy]|i[ernsv])", r"\1"),
        (rf"(?-i:(?:(?<=[a-z\d).])|(?<=ENSE)|(?<=TICS)|(?<=TION))(?=(?:{_LABELS})\s))", " "),
        (r"(?<=[+-])\s(?=\d)", ""),
    )
]


def tidy(text: str) -> str:
    """Plain letters, dashes and single spaces, without markup. Lines are kept."""
    # Unescaped by entity, since a long enough number is an error to `html`.
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = unicodedata.normalize("NFKC", text.replace("½", "-1/2"))
    for step, replacement in _STEPS:
        text = step.sub(replacement, text)
    return text.strip()


def pattern(source: str) -> re.Pattern[str]:
    """In any letter case. A space also fits a line's end, and `~` is the gap after a label."""
    spaced = source.replace(" ", r"\s").replace("~", r"\s?[:=]?\s?")
    return re.compile(spaced, re.IGNORECASE | re.ASCII)


def letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def one_line(text: str) -> str:
    return " ".join(text.split()).strip(" ,;:.-")


def outside_brackets(text: str) -> str:
    """As long as the text, with what is in round brackets blanked."""
    depth, kept = 0, []
    for letter in text:
        depth += letter == "("
        kept.append("_" if depth else letter)
        depth -= letter == ")" and depth > 0
    return "".join(kept)


def fitted(text: str, most: int = 80) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def before_prose(text: str) -> str:
    """A list is in small letters, so a sentence that runs on from it shows by its capital."""
    found = re.search(r"(?:\b[a-z]{1,20}|[\d_])(?= [A-Z][a-z]{0,20} [a-z])", outside_brackets(text))
    return text[: found and found.end()]


def items(text: str, also: str = "") -> list[str]:
    """Of a list with commas, or `also` with those words."""
    separator = pattern(r"[,;]" + rf"|\b(?:{also})\b" * bool(also))
    return [*filter(None, map(one_line, split(text, separator)))]


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Never inside brackets."""
    edges = [edge for found in separator.finditer(outside_brackets(text)) for edge in found.span()]
    edges = [0, *edges, len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [*filter(None, parts)]
