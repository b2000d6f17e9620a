import pytest

from tests.rules.drawing import draw
from tests.table.blank import Blank
from tests.table.evening import Evening
from tests.table.ships import BANK, add_pilot, add_ship
from wideturn.library import samples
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


@pytest.fixture
def night(store):
    """At a blank table."""
    return Blank(store, samples.blank())


@pytest.fixture
def wagon(night):
    return night.wagon()


@pytest.fixture
def sea(store):
    """Under the naval rules. The foe lies close to starboard."""
    night = Evening(store, samples.blank())
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    night.own, night.foe = add_ship(night, 2, 8), add_ship(night, 8, 8)
    night.gm.edit(night.own, name="Gull", banks=[BANK])
    night.placed = add_pilot(night, night.own, name="Isla", side="Party", initiative=20)
    night.hero = night.placed["id"]
    night.captain = add_pilot(night, night.foe, name="Vane", side="Foes", npc=True, initiative=5)[
        "id"
    ]
    return night
