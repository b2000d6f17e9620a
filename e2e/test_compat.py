"""The check that holds the pages to the oldest browsers."""

import shutil
import subprocess

import pytest

from e2e.server import ROOT
from e2e.services import program

pytestmark = pytest.mark.services

SLIPS = {
    "js": [
        "[1].findLast(Boolean);",
        "JSON.parse('[]').toSorted();",
        "structuredClone(1);",
        "window.reportError(1);",
        "AbortSignal.timeout(1);",
        "new FormData(document.forms[0], document.body);",
        "document.body.inert = true;",
        "document.body.ariaLabel;",
        "document.querySelector('input')?.showPicker();",
        "navigator.wakeLock.request();",
        "/(?<=a)b/.test('');",
        "class A { static { A.b = 1; } }",
        "await 1;",
        "String.raw`<div popover>`;",
    ],
    "css": [
        "a { color: light-dark(red, blue) }",
        "a { --b: red; --b: color-mix(in srgb, red, blue) }",
        "a { height: 1vh; height: calc(1dvh - var(--b)) }",
        "a:has(b) { top: 0 }",
        "a { height: 1svh }",
        "a { overflow: clip }",
        "a { & b { top: 0 } }",
        "a { b { top: 0 } }",
        "a { .b { top: 0 } }",
        "a { translate: 1px }",
        "a { user-select: none }",
        "a { mask: none }",
        "@container (min-width: 1px) { a { top: 0 } }",
        "@media (width < 1px) { a { top: 0 } }",
    ],
}
SOUND = {
    "js": ["[1].at(-1);", "navigator.wakeLock?.request();", "({ inert: 1 }).inert;"],
    "css": [
        "a { height: 1vh; height: 1dvh }",
        "a { user-select: none; -webkit-user-select: none }",
        "@supports selector(:has(b)) { a:has(b) { top: 0 } }",
        "@media not print { a { top: 0 } }",
    ],
}


def test_each_slip_fails_and_each_fallback_passes(tmp_path):
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    for folder in ("static", "templates"):
        (tmp_path / folder).mkdir()
    files = {}
    for kind in SLIPS:
        for code in SLIPS[kind] + SOUND[kind]:
            files[name := f"static/{len(files)}.{kind}"] = code
            (tmp_path / name).write_text(f"export {{}}; {code}" if kind == "js" else code)
    command = [program("node"), ROOT / ".ci/compat/check.mjs"]
    check = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (check.returncode, check.stderr) == (1, "")
    named = {files[line.split(":")[0]] for line in check.stdout.splitlines()}
    assert named == {*SLIPS["js"], *SLIPS["css"]}
