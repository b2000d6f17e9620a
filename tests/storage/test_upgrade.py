from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import OperationalError

from tests.storage.later_format import pretend_a_later_format
from wideturn.storage import database, schema, upgrade
from wideturn.storage.store import Store


@pytest.fixture
def url(tmp_path):
    url = database.sqlite_url(tmp_path)
    with closing(Store(url)) as store:
        store.create("1", "OLD", b"state")
    return url


def test_the_migrations_lead_to_the_schema_that_a_new_database_gets():
    with database.connect("sqlite://").begin() as connection:
        upgrade.migrate(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == upgrade.FORMATS[-1]
        assert compare_metadata(context, schema.metadata) == []


def test_a_database_is_copied_before_it_is_migrated(url, tmp_path, monkeypatch):
    copy = tmp_path / f"wideturn-format-{upgrade.FORMATS[-1]}.sqlite3"
    pretend_a_later_format(monkeypatch, tmp_path, "UPDATE tables SET code = 'NEW'")
    with closing(Store(url)) as store:
        assert store.table_with_code("NEW") == "1"
    monkeypatch.undo()
    with closing(Store(url.set(database=str(copy)))) as store:
        assert store.table_with_code("OLD") == "1"
    with pytest.raises(database.CannotOpen, match="newer Wideturn"):
        Store(url)


def test_a_migration_that_fails_leaves_nothing_half_done(url, tmp_path, monkeypatch):
    pretend_a_later_format(monkeypatch, tmp_path, "DROP TABLE snapshots", "nonsense")
    with pytest.raises(OperationalError):
        Store(url)
    monkeypatch.undo()
    with closing(Store(url)) as store:
        assert store.snapshot("1") == b"state"
