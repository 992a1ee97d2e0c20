"""Drop release 1's analyses, and add the keys of earlier plans and the mark of a starved game.

It runs on SQLite and PostgreSQL. It imports nothing of the arena, which changes.
"""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _drop_faulty_analyses()
    _add_plan_keys()
    op.add_column("games", sa.Column("starved", sa.Integer, nullable=False, server_default="0"))


def _drop_faulty_analyses() -> None:
    """Release 1's solver could confuse two sets of chains. Only its analyses have no `chances`."""
    op.execute("""DELETE FROM analyses WHERE analysis NOT LIKE '%"chances"\\:[%'""")


def _add_plan_keys() -> None:
    op.create_table(
        "plan_keys",
        sa.Column("key", TEXT, primary_key=True),
        sa.Column("tournament", ID, sa.ForeignKey("tournaments.id"), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO plan_keys SELECT '', id FROM tournaments")
