"""axe-core, run on a page."""

from pathlib import Path

_AXE = Path(__file__).parent / "vendor" / "axe.min.js"

_RUN = """async (options) =>
    (await axe.run({ ...options, resultTypes: ["violations"] })).violations.map(
        ({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`)"""
_OF_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}


def load(page):
    """axe passes over what is transparent, so the page is painted from here on."""
    if not page.evaluate("'axe' in window"):
        page.evaluate("document.adoptedStyleSheets = [...document.adoptedStyleSheets].slice(0, 1)")
        page.evaluate(_AXE.read_text(encoding="utf-8"))


def violations(page):
    """In both colour schemes."""
    load(page)
    page.emulate_media(color_scheme="dark")
    in_the_dark = [f"dark, {found}" for found in page.evaluate(_RUN, _OF_COLOUR)]
    page.emulate_media(color_scheme="light")
    return page.evaluate(_RUN, {}) + in_the_dark
