"""axe-core, run on a page."""

from pathlib import Path

_AXE = Path(__file__).parent / "vendor" / "axe.min.js"

_RUN = """async (options) => (await axe.run(options)).violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`)"""


def violations(page, *only_rules):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    only = {"runOnly": [*only_rules]} if only_rules else {}
    return page.evaluate(_RUN, {"resultTypes": ["violations"], **only})
