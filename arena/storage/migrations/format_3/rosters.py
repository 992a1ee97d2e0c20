"""Note what was last loaded from each competition's roster."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import TEXT


def upgrade() -> None:
    op.add_column("competitions", sa.Column("roster_digest", TEXT))
    op.execute(
        "UPDATE competitions SET roster_digest = '' "
        "WHERE id IN (SELECT competition FROM teams WHERE origin = 'roster')"
    )
