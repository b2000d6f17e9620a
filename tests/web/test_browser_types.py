"""The type checker holds the browser's code to the server's structs."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

SLIPS = """
import { ask, on, send } from "./state/connection.js";
import { store } from "./state/store.js";
send("take", { piece: store.view.things.wagon.id });
store.view.things.wagon.crew_neded;
send("tkae", { piece: "wagon" });
send("take", { peice: "wagon" });
send("edit", { id: "wagon", fields: { sped: 5 } });
ask("measure", { id: "a", x: 0, y: 0 }).then((reply) => reply.ok && reply.foot);
on("point", (ping) => ping.nmae);
"""


@pytest.mark.services
def test_a_misspelt_field_command_or_reply_fails_the_lint(tmp_path):
    shutil.copytree(ROOT / "static", tmp_path / "static")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / "static/table/slips.js").write_text(SLIPS)
    checked = subprocess.run(
        [ROOT / "node_modules/.bin/tsc"], cwd=tmp_path, capture_output=True, text=True
    )
    errors = [line for line in checked.stdout.splitlines() if line.startswith("static")]
    lines = [error.partition(",")[0] for error in errors]
    assert lines == [f"static/table/slips.js({number}" for number in range(5, 11)]
