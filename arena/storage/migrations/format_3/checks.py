"""What an upload was sent with, and what its check has shown. Earlier uploads have none of it."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT


def upgrade() -> None:
    for column in ("file_name", "note", "build_log", "fault"):
        op.add_column("versions", sa.Column(column, TEXT))
    op.add_column("versions", sa.Column("insists", sa.Boolean))
    op.add_column("versions", sa.Column("moves", sa.Integer))
    op.create_table(
        "short_games",
        sa.Column("upload", ID, sa.ForeignKey("versions.id"), primary_key=True),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )
