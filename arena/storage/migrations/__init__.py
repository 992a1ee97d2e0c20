"""Bringing an older store up to date. A released migration is never edited."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from arena.storage import formats
from arena.storage.tables import FORMAT


def migrate(connection: Connection) -> None:
    """Run the migrations that a store lacks, within the connection's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "arena.storage:migrations")
    command.upgrade(config, str(FORMAT))
    formats.mark_as_current(connection)
