"""A Wideturn of the future, whose database is one migration ahead."""

import shutil
from pathlib import Path

from wideturn.storage import upgrade


def pretend_a_later_format(monkeypatch, folder, *statements):
    migrations = shutil.copytree(Path(upgrade.__file__).parent / "migrations", folder / "later")
    (migrations / "versions/later.py").write_text(
        f"from alembic import op\n"
        f"revision, down_revision = 'later', {upgrade.FORMATS[-1]!r}\n"
        f"def upgrade(): [op.execute(sql) for sql in {statements!r}]\n"
    )
    monkeypatch.setattr(upgrade, "MIGRATIONS", str(migrations))
    monkeypatch.setattr(upgrade, "FORMATS", (*upgrade.FORMATS, "later"))
