"""From an entry that was stored to one that follows from uploads, choices and deadlines."""

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT

_PASSED = """
SELECT max(v.id) FROM versions AS v
WHERE v.competition = e.competition AND v.team = e.team AND v.status = 'passed'
"""
# The team chose, if another than its last upload plays. That was after the upload `settled`.
_CHOICES = f"""
INSERT INTO choices (upload, at, "after")
SELECT e.chosen, last.entered_at, last.id
FROM (
    SELECT ({_PASSED} AND v.version = e.upload) AS chosen, ({_PASSED}) AS passed, settled
    FROM entries AS e
) AS e
JOIN versions AS last ON last.id = CASE WHEN settled > passed THEN settled ELSE passed END
WHERE e.chosen <> last.id ORDER BY last.id
"""
_EXTENSIONS = """
INSERT INTO deadlines (competition, milestone, team, until, reason)
SELECT e.competition, 'main', teams.id, e.deadline, '' FROM entries AS e
JOIN teams ON teams.competition = e.competition AND teams.name = e.team
WHERE e.deadline IS NOT NULL ORDER BY e.competition, e.team
"""


def upgrade() -> None:
    _create_tables()
    for column in ("milestone", "reason", "dated"):
        op.add_column("versions", sa.Column(column, TEXT))
    op.add_column("tournaments", sa.Column("milestone", TEXT))
    op.execute("UPDATE tournaments SET milestone = 'main' WHERE role = 'final'")
    op.execute(_CHOICES)
    op.execute(_EXTENSIONS)
    op.execute("UPDATE entries SET version = NULL WHERE version = upload")
    with op.batch_alter_table("entries", reflect_kwargs={"resolve_fks": False}) as entries:
        for column in ("upload", "settled", "deadline"):
            entries.drop_column(column)


def _create_tables() -> None:
    op.create_table(
        "choices",
        sa.Column("id", ID, primary_key=True),
        sa.Column("upload", ID, sa.ForeignKey("versions.id"), nullable=False),
        sa.Column("milestone", TEXT),
        sa.Column("at", TEXT, nullable=False),
        sa.Column("after", ID, nullable=False),
        sa.Column("author", TEXT, sa.ForeignKey("people.id")),
    )
    op.create_table(
        "deadlines",
        sa.Column("id", ID, primary_key=True),
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), nullable=False),
        *(sa.Column(name, TEXT, nullable=False) for name in ("milestone", "reason")),
        sa.Column("team", TEXT, sa.ForeignKey("teams.id")),
        *(sa.Column(name, TEXT, sa.ForeignKey("people.id")) for name in ("person", "author")),
        *(sa.Column(name, TEXT) for name in ("until", "replaces", "at")),
    )
