"""From one draft a team to any number a person. A team's draft stays the whole team's."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT

_OLD = """
SELECT d.competition, teams.id, d.team, d.saved_at, d.source FROM drafts AS d
JOIN teams ON teams.competition = d.competition AND teams.name = d.team
"""


def upgrade() -> None:
    rows = [
        {
            "competition": competition,
            "id": f"earlier-{key}",
            "revision": 1,
            "lines": len(bytes(source).splitlines()),
            "saved_at": saved_at,
            "source": bytes(source),
            "team": team,
        }
        for competition, key, team, saved_at, source in op.get_bind().exec_driver_sql(_OLD)
    ]
    op.drop_table("drafts")
    drafts = op.create_table(
        "drafts",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("id", TEXT, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("revision", "lines")),
        sa.Column("author", TEXT, sa.ForeignKey("people.id")),
        sa.Column("team", TEXT),
        sa.Column("saved_at", TEXT, nullable=False),
        sa.Column("source", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["competition", "team"], ["teams.competition", "teams.name"], onupdate="CASCADE"
        ),
    )
    for column in ("author", "team"):
        op.create_index(f"drafts_by_{column}", "drafts", ["competition", column])
    op.bulk_insert(drafts, rows)
