"""Release 2's analyses, in today's words."""

import json
import re

import sqlalchemy as sa
from alembic import op

_ANALYSES = sa.table("analyses", sa.column("id"), sa.column("analysis"))
_LINE = r"\[\[(\d+), (\d+)\], \[(\d+), (\d+)\]\]"
_LOSING_MOVE = re.compile(rf"{_LINE} ([a-z -]+)(, turning [a-z0-9 ]+; ){_LINE} was best\.$")


def upgrade() -> None:
    connection = op.get_bind()
    for game_id in connection.scalars(sa.select(_ANALYSES.c.id)).all():
        own = _ANALYSES.c.id == game_id
        stored = connection.scalar(sa.select(_ANALYSES.c.analysis).where(own))
        if (revised := reworded(stored)) != stored:
            connection.execute(_ANALYSES.update().where(own).values(analysis=revised))


def reworded(stored: str) -> str:
    """Respell the lines of an analysis's verdict, and rename its "lost control".

    Release 2 gave that name to every costly safe line, without asking who had control.
    """
    analysis = json.loads(stored)
    for move in analysis["moves"]:
        if move["kind"] == "lost_control":
            move["kind"] = "wrong_safe_line"
    analysis["verdict"] = _LOSING_MOVE.sub(_respelled, analysis["verdict"])
    return json.dumps(analysis, ensure_ascii=False, separators=(",", ":"))


def _respelled(found: re.Match[str]) -> str:
    deed = found[5].replace("lost control", "was the wrong safe line")
    return found.expand(rf"\1,\2-\3,\4 {deed}\6\7,\8-\9,\g<10> was best.")
