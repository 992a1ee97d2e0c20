"""Removing a person's name, ids and address from wherever the store has copied them."""

import re
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import orjson
from sqlalchemy import Column, ColumnElement, Connection, Table, select, union

from arena.storage.column_types import Text
from arena.storage.database import Queries
from arena.storage.rows import Erasure, Person
from arena.storage.tables.base import metadata
from arena.storage.tables.competitions import actions, competitions, sent_marks
from arena.storage.tables.entries import drafts, versions
from arena.storage.tables.games import analyses, games, records, stages, tournaments
from arena.storage.tables.ladders import seats
from arena.storage.tables.marking import evidence, markings

ERASED = "(erased)"
_FREE_TEXT = ("reason", "details", "path", "message", "question", "answer", "comment", "note")
"""The columns, in any table, that hold what somebody typed."""
_NAMING_KEYS = {"name", "first", "second", "byes", "banned", "players", "filed_as", "former_names"}
"""The keys under which plans, stages, records, analyses and markings name teams."""
_SHORTEST = 4
"""A shorter id could be any number, so it is looked for only where the log names people."""


class ErasingQueries(Queries):
    """Carries out an erasure."""

    def erase(self, competition: int, erasure: Erasure, connection: Connection) -> None:
        """Rewrite all that names a person or their teams, in the transaction that forgets them."""
        name = connection.scalar(select(competitions.c.name).filter_by(id=competition))
        person, teams = erasure
        replace = _replacer(erasure)
        connection.execute(drafts.delete().filter_by(author=person.id))
        sent = versions.update().filter_by(sender=person.id)
        connection.execute(sent.values(file_name=None, note=None))
        for table in metadata.sorted_tables:
            if (column := table.c.get("competition")) is not None:
                own = column == (name if column.type is Text else competition)
                _erase_in(connection, table, own, erasure, replace)
        _rewrite(
            connection,
            markings.c.content,
            markings.c.competition == name,
            _in_json(lambda content: _without(content, erasure, replace)),
        )
        connection.execute(actions.update().filter_by(person=person.id).values(address=""))
        connection.execute(sent_marks.delete().filter_by(person=person.id))
        if teams:
            _rename_in_games(connection, competition, str(name), teams)

    def compact(self) -> bool:
        """Leave nothing that was deleted in the store's files. Returns whether that succeeded."""
        return self._database.compact()


def _replacer(erasure: Erasure) -> Callable[[str], str]:
    """Return a function that takes a person's details and their teams' names out of a text."""
    person, teams = erasure
    ids = [each.value for each in person.ids]
    details = {person.name, person.email, *ids, *(each.lstrip("0") for each in ids)} - {""}
    news = {each.lower(): ERASED for each in details} | {o.lower(): n for o, n in teams.items()}
    patterns = [
        ("" if len(each) >= _SHORTEST else "(?:(?<=person: )|(?<=entrants/))") + re.escape(each)
        for each in sorted(news, key=len, reverse=True)
    ]
    found = re.compile(rf"(?<![\w-])(?:{'|'.join(patterns)})(?![\w-])", re.IGNORECASE)
    return partial(found.sub, lambda match: news.get(match[0].lower(), ERASED))


def _erase_in(
    connection: Connection,
    table: Table,
    own: ColumnElement[bool],
    erasure: Erasure,
    replace: Callable[[str], str],
) -> None:
    person, teams = erasure
    for column in (table.c[each] for each in _FREE_TEXT if each in table.c):
        _rewrite(connection, column, own, replace)
    if "person" in table.c and table is not actions:
        # Marks of files know a person by an id or an address, and not by the arena's own id.
        known_as = {person.id, person.student_id, person.email, person.name} - {""}
        about = table.update().where(own, table.c.person.in_(known_as))
        said = ("reason", "question", "answer", "message")
        blanks = {each: ERASED for each in said if each in table.c}
        connection.execute(about.values(person=person.id, **blanks))
    if "team" in table.c and not table.c.team.foreign_keys:
        for old, new in teams.items():
            connection.execute(table.update().where(own, table.c.team == old).values(team=new))


def _without(marking: Any, erasure: Erasure, replace: Callable[[str], str]) -> Any:
    """Return a marking in which the person has their points, and nothing else."""
    for team in marking["teams"]:
        members = team.get("members", [])
        if is_theirs := any(_is(member, erasure.person) for member in members):
            blank = {"key": erasure.person.id}
            team["members"] = [blank if _is(each, erasure.person) else each for each in members]
        if is_theirs and not team.get("source", "").startswith("uploaded"):
            team["source"] = ERASED  # a course system names its files after people
        for key in ("source", "problem", "load_failure"):
            if team.get(key):
                team[key] = replace(team[key])
        team["problems"] = list(map(replace, team.get("problems", [])))
    return marking | {"teams": _renamed(marking["teams"], erasure.teams)}


def _is(member: dict[str, Any], person: Person) -> bool:
    if member.get("key"):
        return bool(member["key"] == person.id)
    theirs = {member.get("id"), member.get("email")} - {"", None}
    if not theirs:
        return bool(person.name) and member.get("name") == person.name
    return not theirs.isdisjoint({person.email, *(each.value for each in person.ids)})


def _rename_in_games(
    connection: Connection, competition: int, name: str, teams: Mapping[str, str]
) -> None:
    own = union(
        select(tournaments.c.id).filter_by(competition=competition),
        select(evidence.c.tournament).filter_by(competition=name),
    )
    rename = _in_json(partial(_renamed, teams=teams))
    _rewrite(connection, tournaments.c.plan, tournaments.c.id.in_(own), rename)
    _rewrite(connection, stages.c.layout, stages.c.tournament.in_(own), rename)
    players = {player: _renamed(player, teams, "name") for player in _players(connection, own)}
    players = {old: new for old, new in {**players, **teams}.items() if old != new}
    # A rename has moved the seats of single games, but not their records.
    everyone = [*players, *players.values()]
    seated = select(seats.c.game).filter_by(competition=competition)
    in_tournaments = select(games.c.id).where(
        games.c.tournament.in_(own), games.c.name0.in_(everyone) | games.c.name1.in_(everyone)
    )
    played = union(seated.where(seats.c.name.in_(everyone)), in_tournaments)
    _rewrite(connection, analyses.c.analysis, analyses.c.id.in_(played), rename)
    _rewrite(
        connection,
        records.c.line,
        records.c.id.in_(played),
        lambda line: zlib.compress(rename(zlib.decompress(line).decode()).encode(), 1),
    )
    for old, new in players.items():
        for column in (games.c.name0, games.c.name1):
            its = games.update().where(column == old, games.c.id.in_(played))
            connection.execute(its.values({column: new}))
        connection.execute(
            seats.update().filter_by(competition=competition, name=old).values(name=new)
        )


def _players(connection: Connection, own: Any) -> list[str]:
    """Return all who have played in some tournaments, where a version may be `TEAM@VERSION`."""
    sides = (select(each).where(games.c.tournament.in_(own)) for each in games.c["name0", "name1"])
    return list(connection.scalars(union(*sides)))


def _renamed(value: Any, teams: Mapping[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _renamed(each, teams, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, teams, key) for each in value]
    if isinstance(value, str) and key in _NAMING_KEYS:
        team, at, version = value.partition("@")
        return teams.get(team, team) + at + version
    return value


def _in_json(change: Callable[[Any], Any]) -> Callable[[str], str]:
    def changed(text: str) -> str:
        new = change(orjson.loads(text))
        return text if new == orjson.loads(text) else orjson.dumps(new).decode()

    return changed


def _rewrite(
    connection: Connection,
    column: Column[Any],
    where: ColumnElement[bool],
    change: Callable[[Any], Any],
) -> None:
    """Put each of a column's values through a function."""
    key = list(column.table.primary_key)
    query = select(column, *key).where(where, column.is_not(None))
    changed = [
        (new, row[1:]) for row in connection.execute(query) if (new := change(row[0])) != row[0]
    ]
    for new, values in changed:
        its = column.table.update().where(*(a == b for a, b in zip(key, values, strict=True)))
        connection.execute(its.values({column: new}))
