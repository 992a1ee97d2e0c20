"""Add releases, the markings whose feedback is out, and regrades with their answers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from arena.storage.migrations.format_3 import ID, TEXT


def upgrade() -> None:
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


def _key_of_marking() -> list[sa.Column[Any]]:
    return [
        sa.Column("competition", TEXT, primary_key=True),
        sa.Column("marking", sa.Integer, primary_key=True, autoincrement=False),
    ]


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
