"""What every subject's tables are built on, and the tables that describe the store itself."""

from sqlalchemy import (
    Column,
    LargeBinary,
    MetaData,
    Table,
)
from sqlalchemy.types import TypeEngine

from arena.storage.column_types import Text

FORMAT = 3
"""The number of the latest migration."""


def required(kind: type[TypeEngine] | TypeEngine, *names: str) -> list[Column]:  # type: ignore[type-arg]
    return [Column(name, kind, nullable=False) for name in names]


metadata = MetaData()

alembic_version = Table("alembic_version", metadata, Column("version_num", Text, primary_key=True))
written_by = Table("written_by", metadata, *required(Text, "release"))
"""The release that made or last migrated the store, for an older one to name as it refuses it."""

saved_files = Table(
    "saved_files",
    metadata,
    Column("name", Text, primary_key=True),
    *required(LargeBinary, "content"),
)
"""Only a backup has any: what its server kept outside the store."""
