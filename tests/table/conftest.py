import pytest

from tests.rules.drawing import draw
from tests.table.evening import Evening
from wideturn.storage.store import Store


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    store = Store(f"sqlite:///{tmp_path_factory.mktemp('tables')}/tables.db")
    yield store
    store.close()


@pytest.fixture
def table(store):
    """Opens a table on a drawn board, which has started even if it has no initiatives."""
    return lambda *picture, **changes: Evening(
        store, draw(*picture, **changes).scene(), started=True
    )
