"""Holding back the marks of teams that have a withheld bot's code, until they are cleared."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus

from arena.common.errors import warn
from arena.competition.settings import CompetitionSettings
from arena.marking.entrants import Entrant
from arena.records.record import timestamp
from arena.similarity.house_copies import copies_of, imports_of, notice_of, to_json
from arena.storage.rows import Action
from arena.storage.store import Store


def hold_copies(
    store: Store,
    settings: CompetitionSettings,
    entrants: Sequence[Entrant],
    clearances: Mapping[str, bool],
) -> None:
    """Give each entrant its `copies`, and hold it unless it is cleared.

    `clearances` are the teams that the organiser now clears, or no longer clears.
    """
    cleared = store.entries.cleared(settings.name)
    for entrant in entrants:
        _find_copies(store, settings, entrant)
        if not entrant.copies:
            if entrant.name in clearances:
                warn(f"{entrant.name} has no withheld bot's code, so there is nothing to clear.")
            continue
        version = entrant.upload.version if entrant.upload else entrant.version or ""
        was_cleared = (entrant.name, version) in cleared
        if (is_cleared := clearances.get(entrant.name, was_cleared)) != was_cleared:
            _save_clearance(store, settings.name, entrant.name, version, is_cleared)
        entrant.is_held = not is_cleared
        entrant.problems.append(notice_of(entrant.copies, is_cleared=is_cleared) or "")
        if entrant.is_held:
            entrant.remarks.insert(0, "To clear it, mark again with --clear TEAM.")


def _find_copies(store: Store, settings: CompetitionSettings, entrant: Entrant) -> None:
    bot, withheld = entrant.bot, settings.sandbox.withhold
    if bot is None or bot.is_house or not withheld:
        return
    found = copies_of(bot.played, settings.game)
    if entrant.upload and entrant.upload.copies != to_json(found):  # so that its receipt agrees
        store.entries.save_copies(entrant.upload.id, to_json(found))
    if not bot.sandbox:
        found += imports_of(bot.played, settings.game)
    entrant.copies = [each for each in found if each.bot in withheld]


def _save_clearance(store: Store, name: str, team: str, version: str, is_cleared: bool) -> None:
    """Keep it, and log it as the server logs `arena admin clear`."""
    path = f"/api/admin/entrants/{team}/clear"
    details = f"version: {version}, undo: {not is_cleared}"
    action = Action(0, timestamp(), name, "arena grade", "POST", path, details, None)
    number = store.actions.add(action)
    store.entries.set_cleared(name, team, version, is_cleared=is_cleared)
    store.actions.note_status(number, HTTPStatus.OK.value)
