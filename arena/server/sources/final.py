"""Starting a competition's final."""

import asyncio

from arena.common.text import count, shorten
from arena.competition.entries.uploads import is_held
from arena.protocol.refusal import Refusal
from arena.server.parts import CompetitionParts
from arena.server.sources.load_checks import QueuedUpload
from arena.server.sources.tournament_plans import final_plan
from arena.tournament.plan import Plan

_PATIENCE_SECONDS = 15


async def start_final(parts: CompetitionParts) -> tuple[int, list[str]]:
    """Start the final. Return its number, and what the organiser should know about who plays."""
    if checks := [each.settled for each in _unchecked(parts)]:
        await asyncio.wait(checks, timeout=_PATIENCE_SECONDS)
    if teams := [*(each.upload.team for each in _unchecked(parts)), *parts.uploads.arriving]:
        message = (
            f"The server has yet to check {count(len(teams), 'upload')}, of "
            f"{shorten(', '.join(dict.fromkeys(teams)), 200)}. Start the final after that, or "
            "cancel the checks that `arena admin queue` lists."
        )
        raise Refusal("under_way", message)
    plan, notes = await plan_final(parts)
    return await parts.tournaments.start(plan, "final"), notes


async def plan_final(parts: CompetitionParts) -> tuple[Plan, list[str]]:
    """Return the final as it would be now, and what the organiser should know about who plays."""
    queries = parts.resources.store.entries
    for upload in await asyncio.to_thread(queries.playing, parts.competition.id):
        # It may have come before anything was withheld.
        if (copies := (await parts.packages.measured(upload)).copies) and not upload.copies:
            await asyncio.to_thread(queries.save_copies, upload.id, copies)
    held = await held_teams(parts)
    plan = final_plan(parts.participants, parts.leaderboard.standings, held)
    return plan, _notes(parts, plan, held)


async def held_teams(parts: CompetitionParts) -> list[str]:
    """Return the teams whose entries have a withheld bot's code, and are not cleared."""
    competition = parts.competition
    # From the store, since `arena grade` may clear a team too.
    playing = await asyncio.to_thread(parts.resources.store.entries.playing, competition.id)
    return sorted({each.team for each in playing if is_held(each, competition.settings)})


def _unchecked(parts: CompetitionParts) -> list[QueuedUpload]:
    may_run = parts.participants.may_run
    return [each for each in parts.checks.queued.values() if may_run(each.upload.team)]


def _notes(parts: CompetitionParts, plan: Plan, held: list[str]) -> list[str]:
    playing, entered = set(plan.names), parts.entries.versions
    teams = [team.name for team in parts.enrolment if not team.banned]
    teams = [t for t in teams if parts.enrolment.has_roster or t in playing or t in entered]
    has_deadline = parts.competition.settings.deadline is not None
    groups = {
        "Left out, for want of a bot that can play": [
            team for team in teams if team not in playing and team not in held
        ],
        "Left out for a withheld bot's code, until `arena admin clear`": [
            team for team in teams if team in held
        ],
        "Playing over a connection, and not as an upload": [
            bot.name for bot in plan.bots if bot.is_connected
        ],
        "Still before their deadline, though no later upload joins this final": [
            team for team in teams if has_deadline and parts.entries.is_open(team)
        ],
    }
    return [f"{what}: {shorten(', '.join(who), 500)}." for what, who in groups.items() if who]
