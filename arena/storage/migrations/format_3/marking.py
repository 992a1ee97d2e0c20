"""Add marking's secrets and clearances, and what an upload's check measures."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT


def upgrade() -> None:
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
    with op.batch_alter_table("versions", reflect_kwargs={"resolve_fks": False}) as versions:
        versions.drop_column("attempts")
