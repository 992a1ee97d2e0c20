"""Finding or making the competitions that a server is to host. All of it blocks on the disk."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from arena.common.clock import Clock
from arena.common.errors import ArenaError, warn
from arena.common.text import count, quote, suggestion
from arena.competition.entries.deadlines import in_force, is_of_this_file
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.teams import MAX_NAMES
from arena.competition.settings import Competition, CompetitionSettings
from arena.storage.store import Store


class Wanted(NamedTuple):
    """A competition as the organiser asks for it: in a file, or else by options."""

    settings: CompetitionSettings
    file: Path | None = None


def open_competitions(
    store: Store, wanted: Sequence[Wanted], *, new_ladder: bool = False
) -> list[Competition]:
    """Save the competitions' settings, but only once none of them has been refused.

    Other boards or clocks have a ladder of their own, so ratings neither mix nor are lost. A file
    may change to one only with `new_ladder`, since that empties the leaderboard.
    """
    files: dict[str, Path | None] = {}
    for settings, file in wanted:
        if (other := files.setdefault(settings.name.lower(), file)) is not file:
            raise ArenaError(f"{other} and {file} are both called {settings.name}. Rename one.")
    notices = [_check_change(store, *each, new_ladder) for each in wanted]
    opened = []
    for (settings, file), notice in zip(wanted, notices, strict=True):
        ids = store.competitions.save(settings.name, settings.to_json(), _rated_by(settings))
        if file is None:
            _carry_teams_over(store, ids[0])
        _follow_file(store, ids[0], settings)
        opened.append(Competition(*ids, settings, file, notice))
    store.competitions.note_served(
        {each.id: str(each.file.absolute()) if each.file else None for each in opened}
    )
    return opened


def last_served(store: Store) -> list[Wanted]:
    """The competitions that the store's last server hosted, as they were then."""
    rows = store.competitions.last_served()
    return [Wanted(_stored_settings(row), row.file and Path(row.file)) for row in rows]


def find_served(store: Store, name: str | None) -> Competition:
    """A competition as it was last served, by default the first. Nothing is changed."""
    served = store.competitions.last_served()
    row = store.competitions.find(name) if name else next(iter(served), None)
    if row and _has_settings(row):
        settings = _stored_settings(row)
        ladder = store.competitions.ladder(row.id, _rated_by(settings))
        return Competition(row.id, ladder, settings, row.file and Path(row.file))
    if name and served:
        hint = suggestion(name, [each.name for each in served])
        raise ArenaError(f"{store.location} has no competition called {quote(name)}. {hint}")
    raise ArenaError(f"This release has hosted no competition in {store.location}. Serve it first.")


def _carry_teams_over(store: Store, competition: int) -> None:
    """Keep the names and tokens of a server with no file when it is started with another game."""
    change = Change(Directory(store.people.load(competition)), Clock().timestamp())
    for other in store.competitions.made_from_options():
        source = Directory(store.people.load(other))
        for team in source.teams.values():
            is_new = team.origin == "registered" and not change.team_named(team.name)
            keys = source.keys_of(team)
            is_known = any(key.hash in change.keys for key in keys)
            if is_new and not is_known and len(change.teams) < MAX_NAMES:
                carried = change.add_team(team.name, "registered", banned=team.banned)
                for key in keys:
                    change.accept_hash(carried, key.hash)
    store.people.save(competition, change.difference())


def _follow_file(store: Store, competition: int, settings: CompetitionSettings) -> None:
    """End each move of a deadline that the file has since changed, and warn of lost milestones."""
    names = {each.name for each in settings.milestones}
    changes = in_force(store.deadlines.of(competition))
    for change in changes:
        if change.replaces and change.milestone in names and not is_of_this_file(change, settings):
            store.deadlines.add(competition, change._replace(until=None, reason="", author=None))
    chosen = (each for own in store.entries.choices(competition).values() for each in own)
    used = {each.milestone for each in chosen} | {each.milestone for each in changes}
    used |= {each.milestone for each in store.entries.uploads(competition)}
    for name in sorted(filter(None, used - names)):
        warn(
            f"{settings.name} has no milestone called {name} any more, so the extensions and "
            "choices for it do not hold. To keep them, give it that name again."
        )


def _warn_of_earlier_deadlines(
    store: Store, competition: int, before: CompetitionSettings, settings: CompetitionSettings
) -> None:
    had = {each.name: each.deadline for each in before.milestones}
    for each in settings.milestones:
        if each.name in had and (new := each.deadline) and new != (old := had[each.name]):
            times = (
                datetime.fromisoformat(u.received_at) for u in store.entries.uploads(competition)
            )
            if late := sum(new < at <= (old or at) for at in times):
                warn(
                    f"The deadline of {each.name} in {settings.name} is now earlier than "
                    f"{count(late, 'upload')} that had been in time. Uploads count by the new one."
                )


def _has_settings(row: Any) -> bool:
    """Whether it has boards and a clock. Release 1 stored none if no game was rated."""
    return bool(orjson.loads(row.settings).keys() - {"game"})


def _check_change(
    store: Store, settings: CompetitionSettings, file: Path | None, new_ladder: bool
) -> str | None:
    """Refuse a change of settings that would do harm, or return a notice of it, if any is due."""
    row = store.competitions.find(settings.name)
    if row is None or not _has_settings(row):
        return None
    before = _stored_settings(row)
    if before.game is not settings.game:
        if store.entries.claims(row.id) or store.entries.uploads(row.id):
            raise ArenaError(
                f"{settings.name} has entries for {before.game.title}, which cannot play "
                f"{settings.game.title}. Give the new competition another name."
            )
        return None
    _warn_of_earlier_deadlines(store, row.id, before, settings)
    if _rated_by(before) == _rated_by(settings):
        return None
    change = f"from ({before.describe()}) to ({settings.describe()})"
    if file and not store.competitions.has_rated_games(
        row.id, store.competitions.ladder(row.id, _rated_by(before))
    ):
        return None
    if file and not new_ladder:
        raise ArenaError(
            f"{file} changes {settings.name} {change}, under which its ratings would mean nothing. "
            "Change it back, or add --new-ladder to keep the entries and rate them afresh."
        )
    return (
        f"The settings have changed {change}. The ladder rates only the games of the new "
        "settings. The old ratings are kept, and return with the old settings."
    )


def _stored_settings(row: Any) -> CompetitionSettings:
    return CompetitionSettings.from_json(orjson.loads(row.settings))


def _rated_by(settings: CompetitionSettings) -> dict[str, Any]:
    """What a ladder is known by. The order of the boards makes no difference to a rating."""
    if len(settings.boards) == 1:
        return settings.boards[0]
    return {"boards": sorted(settings.boards, key=lambda board: str(sorted(board.items())))}
