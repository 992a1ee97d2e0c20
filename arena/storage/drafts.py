"""Queries on drafts: the code that people have had in the site's editor."""

import secrets

from sqlalchemy import ColumnElement, Connection, false, select

from arena.storage.database import Queries, put, retried
from arena.storage.rows import Draft
from arena.storage.tables.entries import drafts

_SUMMARY = select(*drafts.c[Draft._fields])
_LATEST_FIRST = drafts.c.saved_at.desc(), drafts.c.id


class DraftQueries(Queries):
    """Reads and writes drafts. A `person` is an id, and a `team` is a name."""

    def visible(
        self, competition: int, person: str | None, team: str | None, most: int | None = None
    ) -> list[Draft]:
        """Return a person's own drafts and those that were written in a team, the latest first."""
        query = _SUMMARY.where(_visible(competition, person, team)).order_by(*_LATEST_FIRST)
        return [Draft(*row) for row in self._database.rows(query.limit(most))]

    def source(self, competition: int, person: str | None, team: str | None, id: str) -> str | None:
        query = select(drafts.c.source).where(_visible(competition, person, team)).filter_by(id=id)
        source = self._database.value(query)
        return None if source is None else bytes(source).decode()

    @retried
    def save(
        self, competition: int, draft: Draft, source: str, most: int, *, overwrite: bool = False
    ) -> Draft:
        """Store the revision after `draft.revision`, and keep its author's `most` latest drafts.

        If that is not the stored revision, or the draft is another's, it becomes a new draft.
        """
        content = source.encode(errors="replace")
        with self._database.transaction() as connection:
            query = _SUMMARY.add_columns(drafts.c.source).filter_by(competition=competition)
            if row := connection.execute(query.filter_by(id=draft.id)).first():
                stored = Draft(*row[:-1])
                is_theirs = (stored.author, stored.team) == (draft.author, draft.team)
                if is_theirs and bytes(row.source) == content:  # as when it is sent twice
                    return stored
                if is_theirs and (overwrite or stored.revision == draft.revision):
                    draft = draft._replace(revision=stored.revision)
                else:
                    draft = draft._replace(id=secrets.token_hex(16), revision=0)
            draft = draft._replace(revision=draft.revision + 1)
            values = draft._asdict() | {"source": content}
            put(connection, drafts, {"competition": competition, "id": values.pop("id")}, **values)
            if draft.revision == 1:
                _keep_latest(connection, competition, draft, most)
            return draft


def _visible(competition: int, person: str | None, team: str | None) -> ColumnElement[bool]:
    own = drafts.c.author == person if person else false()
    teams = drafts.c.team == team if team else false()
    return (drafts.c.competition == competition) & (own | teams)


def _keep_latest(connection: Connection, competition: int, new: Draft, most: int) -> None:
    whose = {"author": new.author} if new.author else {"author": None, "team": new.team}
    others = select(drafts.c.id).filter_by(competition=competition, **whose)
    oldest = others.where(drafts.c.id != new.id).order_by(*_LATEST_FIRST).offset(most - 1)
    if ids := list(connection.scalars(oldest)):
        connection.execute(
            drafts.delete().filter_by(competition=competition).where(drafts.c.id.in_(ids))
        )
