"""Whether a PostgreSQL database holds a store, and the one table that only such a store has."""

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, Text, text

from arena.common.errors import StoreError
from arena.common.locations import PostgresUrl
from arena.storage import formats, tables

commits = Table(
    "commits",
    MetaData(),
    Column("client", Text, primary_key=True),
    Column("number", BigInteger, nullable=False),
)
"""Each client's latest transaction, from which it learns whether an unanswered commit was kept.

`pg_xact_status` would not do, since a crash can give a transaction's id to another.
"""

_TABLES = text("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")


def format_of(connection: Connection, url: PostgresUrl) -> int:
    """Return the store's format, or 0 if it has no tables. Refuses foreign and newer ones."""
    found = set(connection.scalars(_TABLES))
    if not found:
        return 0
    if not found >= {tables.written_by.name, tables.alembic_version.name}:
        raise StoreError(f"{url} holds another program's tables. Name an empty database.")
    revision = connection.scalar(tables.alembic_version.select())
    if revision not in map(str, range(2, tables.FORMAT + 1)):
        raise formats.too_new(url, connection.scalar(tables.written_by.select()) or "")
    return int(revision)


def create(connection: Connection) -> None:
    formats.create_tables(connection)
    commits.create(connection)
    stale = f"CREATE INDEX stale_standings ON standings (ladder) WHERE {tables.IS_STALE}"
    connection.exec_driver_sql(stale)
