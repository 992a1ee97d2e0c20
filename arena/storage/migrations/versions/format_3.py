"""Drop release 1's analyses, and add plans' keys, the mark of a starved game and marking's tables.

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
    _add_marking()
    with op.batch_alter_table("versions", reflect_kwargs={"resolve_fks": False}) as versions:
        versions.drop_column("attempts")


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


def _add_marking() -> None:
    op.create_table(
        "marking_secrets",
        *(sa.Column(name, TEXT, primary_key=True) for name in ("competition", "name")),
        sa.Column("value", TEXT, nullable=False),
    )
    op.create_table(
        "clearances",
        *(sa.Column(name, TEXT, primary_key=True) for name in ("competition", "team", "version")),
    )
    op.add_column("versions", sa.Column("copies", TEXT))
    op.add_column("versions", sa.Column("unpacked", ID))
    for kind in ("marking match", "marking final", "puzzle test"):
        is_of_kind = f"""plan LIKE '{{"kind"\\:"{kind}"%'"""
        op.execute(f"UPDATE tournaments SET role = 'marking' WHERE {is_of_kind}")
