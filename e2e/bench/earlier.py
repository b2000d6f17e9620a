"""An earlier release, checked out of git, to set this one beside."""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from e2e.server import ROOT

COMMIT = "88776a8"


class Release(NamedTuple):
    folder: Path

    @property
    def environment(self):
        return {"PYTHONPATH": str(self.folder / "server")}

    def python(self, *arguments, **options):
        """What it prints."""
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            check=True,
            **options,
        ).stdout

    def sample(self, name):
        """As a scene file, which both releases open."""
        script = (
            "from wideturn.files import scenes; from wideturn.library.samples import SAMPLES;"
            f"print(scenes.text(SAMPLES[{name!r}]()))"
        )
        return self.python("-c", script)

    def towns(self, count):
        """Scenes of a wagon at the edge of a town, each town another."""
        script = (
            "from e2e.bench.tactics import *; from wideturn.files import scenes;"
            f"towns = (town(seed, 16, Propulsion.PUSHED, True) for seed in range({count}));"
            "print('[', ','.join(map(scenes.text, towns)), ']')"
        )
        return json.loads(self.python("-c", script, cwd=self.folder))


THIS = Release(ROOT)


@contextmanager
def earlier():
    command = ["git", "archive", COMMIT, "server", "static", "templates", "e2e"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        release = Release(Path(folder))
        release.python("-m", "compileall", "-q", release.folder / "server")
        where = release.python("-c", "import wideturn; print(wideturn.__file__)").decode()
        assert where.startswith(folder), where
        yield release
