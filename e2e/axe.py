"""axe-core, run on a page."""

from pathlib import Path

_AXE = Path(__file__).parent / "vendor" / "axe.min.js"

_RUN = """async () => (await axe.run()).violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`)"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    return page.evaluate(_RUN)
