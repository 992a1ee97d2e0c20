"""Drop release 1's analyses, and add plans' keys and the mark of a starved game."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT


def upgrade() -> None:
    _drop_faulty_analyses()
    _add_plan_keys()
    op.add_column("games", sa.Column("starved", sa.Integer, nullable=False, server_default="0"))


def _drop_faulty_analyses() -> None:
    # Release 1's solver could confuse two sets of chains. Only its analyses have no `chances`.
    op.execute("""DELETE FROM analyses WHERE analysis NOT LIKE '%"chances"\\:[%'""")


def _add_plan_keys() -> None:
    op.create_table(
        "plan_keys",
        sa.Column("key", TEXT, primary_key=True),
        sa.Column("tournament", ID, sa.ForeignKey("tournaments.id"), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO plan_keys SELECT '', id FROM tournaments")
