"""What a team can learn from its games: a few to replay, and its typical mistakes in them."""

from itertools import chain, zip_longest
from typing import NamedTuple

from arena.analysis import Analysis, Kind, analyze_stored, can_analyze
from arena.analysis.judgement import Mistakes, sum_up
from arena.analysis.verdict import with_verdict
from arena.marking.record import MarkedAward, MarkedTeam, Marking
from arena.records.privacy import redacted
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament

LOSSES = 4
ANALYSIS_SECONDS = 0.25
"""For each loss. It solves the endgame, where most games are thrown away."""
OTHER_TEAM = "another team"


class Example(NamedTuple):
    """A game as one team may see it."""

    record: GameRecord
    analysis: Analysis | None


class Lessons(NamedTuple):
    """The part of a team's feedback that comes from single games."""

    examples: list[Example]
    """A game for each kind of forfeit, then some losses."""
    mistakes: dict[Kind, Mistakes]
    """Those that it made in the losses, the costliest first."""
    judged: int
    """How many of the losses were analysed."""


def lessons_for(team: MarkedTeam, store: Store) -> Lessons:
    """Choose and analyse a team's examples. The first time, that blocks for a second or so."""
    in_turn = chain(*zip_longest(*(award.losses for award in team.awards.values())))
    losses = list(dict.fromkeys(game for game in in_turn if game is not None))[:LOSSES]
    games = [*(each.first_game for each in team.forfeits), *losses]
    examples = [example(store, game, team) for game in games]
    analyses = [each.analysis for each in examples if each.analysis]
    made = next((bot.mistakes for bot in sum_up(analyses) if bot.name == team.name), {})
    costliest = sorted(made.items(), key=lambda item: -item[1].cost)
    return Lessons(examples, {kind: each for kind, each in costliest if each.count}, len(analyses))


def shown_games(marking: Marking, team: MarkedTeam) -> dict[str, MarkedAward]:
    """Return a team's awards whose games it may replay, by their titles.

    Puzzles from the organiser's file are not among them, since later hand-ins get the same ones.
    """
    kept = {
        it["title"] for it in marking.rubric if it.get("the set of puzzles", "fresh") != "fresh"
    }
    return {title: it for title, it in team.awards.items() if it.games and title not in kept}


def example(store: Store, game: int, team: MarkedTeam) -> Example:
    """Return a game without what is private to the opponent, whose name may be a person's."""
    record = store.games.record(game)
    seat = team.seat_in(record.players[0].name)
    record = redacted(record, [seat])
    record.players[seat].name = team.name
    opponent = record.players[1 - seat]
    if not StoredTournament(store, record.tournament).plan.kind.is_match:  # so it is a final
        opponent.name, opponent.version = OTHER_TEAM, None
    if record.result.reason != "completed" or not can_analyze(record):
        return Example(record, None)
    return Example(record, with_verdict(record, analyze_stored(store, game, ANALYSIS_SECONDS)))
