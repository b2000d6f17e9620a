"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from wideturn.table.log.lines import Line, Sum

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|[.:](?=[\w/])")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def log(name: str, lines: Iterable[Line]) -> str:
    blocks = [f"# {_plain(name)}\n"]
    for rounds, run in groupby(lines, lambda line: line.tone == "round" and not line.undone):
        if rounds:
            blocks += [f"## {_plain(line.text)}\n" for line in run]
        else:
            blocks.append("".join(item for line in run for item in _items(line, "")))
    return "\n".join(blocks)


def _items(line: Line, indent: str) -> Iterator[str]:
    struck = "~~" * line.undone
    yield f"{indent}- {struck}{_plain(line.text)}{struck}\n"
    for each in line.sums:
        yield f"{indent}  - {_plain(_sum(each))}\n"
    for detail in line.details:
        yield from _items(detail, indent + "  ")


def _sum(each: Sum) -> str:
    """A lone term gets no total: it may be a die whose bonus is the GM's secret."""
    terms = [f"{label} {value:{'+' * bool(n)}}" for n, (label, value) in enumerate(each.terms)]
    total = f" {each.total}" * (len(terms) != 1)
    return f"{each.label}{total}: {', '.join(terms)}"


def _plain(text: str) -> str:
    """On one line, with nothing that would read as markup, a list or a link."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
