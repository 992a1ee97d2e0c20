"""The subjects of format 3 that take one function each."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT

_OLD_DRAFTS = """
SELECT d.competition, teams.id, d.team, d.saved_at, d.source FROM drafts AS d
JOIN teams ON teams.competition = d.competition AND teams.name = d.team
"""


def revise_games() -> None:
    """Drop release 1's analyses, and add plans' keys and the mark of a starved game."""
    # Release 1's solver could confuse two sets of chains. Only its analyses have no `chances`.
    op.execute("""DELETE FROM analyses WHERE analysis NOT LIKE '%"chances"\\:[%'""")
    op.create_table(
        "plan_keys",
        sa.Column("key", TEXT, primary_key=True),
        sa.Column("tournament", ID, sa.ForeignKey("tournaments.id"), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO plan_keys SELECT '', id FROM tournaments")
    op.add_column("games", sa.Column("starved", sa.Integer, nullable=False, server_default="0"))


def add_secrets_and_clearances() -> None:
    """Add marking's secrets and clearances, and what an upload's check measures."""
    op.create_table(
        "marking_secrets",
        *_keys("competition", "name"),
        sa.Column("value", TEXT, nullable=False),
    )
    op.create_table(
        "clearances",
        *_keys("competition", "team", "version"),
    )
    op.add_column("versions", sa.Column("copies", TEXT))
    op.add_column("versions", sa.Column("unpacked", ID))
    for kind in ("marking match", "marking final", "puzzle test"):
        is_of_kind = f"""plan LIKE '{{"kind"\\:"{kind}"%'"""
        op.execute(f"UPDATE tournaments SET role = 'marking' WHERE {is_of_kind}")
    with op.batch_alter_table("versions", reflect_kwargs={"resolve_fks": False}) as versions:
        versions.drop_column("attempts")


def give_drafts_authors() -> None:
    """Go from one draft a team to any number a person. A team's stays the whole team's."""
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
        for competition, key, team, saved_at, source in op.get_bind().exec_driver_sql(_OLD_DRAFTS)
    ]
    op.drop_table("drafts")
    drafts = op.create_table(
        "drafts",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("id", TEXT, primary_key=True),
        *_required(sa.Integer, "revision", "lines"),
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


def add_checks() -> None:
    """Add what an upload was sent with, and what its check has shown. Earlier ones have none."""
    for column in ("file_name", "note", "build_log", "fault"):
        op.add_column("versions", sa.Column(column, TEXT))
    op.add_column("versions", sa.Column("insists", sa.Boolean))
    op.add_column("versions", sa.Column("moves", sa.Integer))
    op.create_table(
        "short_games",
        sa.Column("upload", ID, sa.ForeignKey("versions.id"), primary_key=True),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )


def add_releases() -> None:
    """Add releases, the markings whose feedback is out, and regrades with their answers."""
    op.create_table(
        "releases",
        *_key_of_marking(),
        *_required(TEXT, "milestone", "author", "at"),
        *_required(ID, "last_adjustment"),
    )
    op.create_table("feedback", *_key_of_marking(), *_required(TEXT, "milestone"))
    op.create_table(
        "regrades",
        sa.Column("id", ID, primary_key=True),
        *_required(TEXT, "competition", "milestone", "team", "question", "asked_at"),
        *(sa.Column(name, TEXT) for name in ("person", "title")),
        *_required(sa.Integer(), "marking"),
        *_required(sa.Double(), "total_before"),
    )
    op.create_table(
        "regrade_answers",
        sa.Column(
            "regrade", ID, sa.ForeignKey("regrades.id"), primary_key=True, autoincrement=False
        ),
        *_required(TEXT, "competition", "answer", "author", "answered_at"),
        sa.Column("person", TEXT),
        *_required(sa.Double(), "total_after"),
    )


def add_campus() -> None:
    """Add people's accounts on a campus, and the tables of course systems."""
    op.add_column("people", sa.Column("identities", TEXT, nullable=False, server_default="[]"))
    op.create_table(
        "platforms",
        *_keys("issuer", "client_id", "deployment"),
        *_required(TEXT, "login_url", "token_url", "jwks_url", "audience", "invitation"),
    )
    op.create_table(
        "courses",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        *_required(TEXT, "issuer", "client_id", "deployment", "context", "title"),
        *_required(TEXT, "members_url", "line_items_url", "line_item_url"),
    )
    op.create_table(
        "sent_marks",
        sa.Column("competition", ID, sa.ForeignKey("competitions.id"), primary_key=True),
        sa.Column("milestone", TEXT, primary_key=True),
        sa.Column("person", TEXT, sa.ForeignKey("people.id"), primary_key=True),
        *_required(sa.Double, "points", "most"),
        *_required(TEXT, "at", "state", "problem"),
    )


def add_boss_matches() -> None:
    """Add the matches against a ladder's bosses, of which release 2 had none."""
    op.create_table(
        "boss_matches",
        sa.Column("ladder", ID, sa.ForeignKey("ladders.id"), primary_key=True),
        *_keys("name", "version"),
        sa.Column("level", sa.Integer, primary_key=True),
        *_required(sa.Integer, "attempt", "wins", "draws", "losses"),
        sa.Column("won", sa.Boolean),
    )


def add_paid_games() -> None:
    """Add what unfinished runs have paid language models for."""
    op.create_table(
        "paid_games",
        sa.Column("run", TEXT, primary_key=True),
        sa.Column("game", ID, primary_key=True),
        sa.Column("tokens", ID, nullable=False),
        sa.Column("progress", sa.LargeBinary, nullable=False),
    )


def _key_of_marking() -> list[sa.Column[Any]]:
    return [
        sa.Column("competition", TEXT, primary_key=True),
        sa.Column("marking", sa.Integer, primary_key=True, autoincrement=False),
    ]


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _keys(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, TEXT, primary_key=True) for name in names]
