"""Tables, their snapshots, their history and their pictures."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _table_id() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code", sa.String, nullable=False, unique=True),
    )
    op.create_table(
        "snapshots",
        _table_id(),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "entries",
        _table_id(),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("command_id", sa.String, nullable=False),
        sa.Column("entry", sa.LargeBinary, nullable=False),
        sa.Column("log", sa.LargeBinary),
        sa.UniqueConstraint("table_id", "command_id"),
    )
    op.create_table(
        "images",
        _table_id(),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
