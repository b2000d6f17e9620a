"""Connections to PostgreSQL that wait only so long for a lock, or for a server that has frozen."""

from typing import Any

import gevent
import psycopg
from sqlalchemy import URL, Engine, create_engine, event

_CONNECTIONS = 8
_SECONDS_TO_CONNECT = 3
_SETTINGS = "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '30s'"
"""The second frees the locks of one of our own processes, should that be what has frozen."""


class _Connection(psycopg.Connection[Any]):
    patience: float | None = None

    def wait(self, *arguments: Any, **options: Any) -> Any:
        """libpq limits only the wait to connect, and a frozen server enforces no time-out."""
        with gevent.Timeout(self.patience, False):
            return super().wait(*arguments, **options)
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {self.patience} seconds")


def connect(url: URL | str, patience: float | None, **options: Any) -> Engine:
    engine = create_engine(
        url,
        pool_pre_ping=True,
        pool_size=_CONNECTIONS,
        max_overflow=0,
        pool_timeout=5,
        connect_args={"connect_timeout": _SECONDS_TO_CONNECT},
        **options,
    )

    @event.listens_for(engine, "do_connect")
    def opened(_dialect: Any, _record: Any, arguments: Any, parameters: Any) -> _Connection:
        connection = _Connection.connect(*arguments, **parameters)
        connection.patience = patience
        if patience:
            connection.execute(_SETTINGS)
            connection.commit()
        return connection

    return engine
