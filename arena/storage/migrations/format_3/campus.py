"""People's accounts on a campus, and the tables of course systems."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT


def upgrade() -> None:
    op.add_column("people", sa.Column("identities", TEXT, nullable=False, server_default="[]"))
    op.create_table(
        "platforms",
        *(
            sa.Column(name, TEXT, primary_key=True)
            for name in ("issuer", "client_id", "deployment")
        ),
        *_texts("login_url", "token_url", "jwks_url", "audience", "invitation"),
    )
    op.create_table(
        "courses",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        *_texts("issuer", "client_id", "deployment", "context", "title"),
        *_texts("members_url", "line_items_url", "line_item_url"),
    )
    op.create_table(
        "sent_marks",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("milestone", TEXT, primary_key=True),
        sa.Column("person", TEXT, sa.ForeignKey("people.id"), primary_key=True),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("points", "most")),
        *_texts("at", "state", "problem"),
    )


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, TEXT, nullable=False) for name in names]
