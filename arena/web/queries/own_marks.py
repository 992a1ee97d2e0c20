"""What a student sees of released markings. Each field is chosen here, so nothing else leaks."""

from pydantic import BaseModel

from arena.analysis import Analysis
from arena.analysis.verdict import KIND_MEANINGS, KIND_NAMES
from arena.competition.settings import Competition
from arena.marking.feedback import example, lessons_for, shown_games
from arena.marking.record import MarkedTeam, Marking
from arena.marking.regrades import RegradeJson, described, own_marks, regrades_of
from arena.marking.release import MarksReader, ReleasedMarking, released_markings
from arena.marking.totals import Line, PersonMarks, add_up, directory_of, part_in_total, weights_of
from arena.protocol.refusal import not_found
from arena.storage.store import Store
from arena.web.queries.games import game_summary
from arena.web.queries.marks import games_of_award, settings_to_show
from arena.web.replay import Replay, replay_of


class OwnResult(BaseModel):
    """A student's marks in one released marking."""

    marking: int
    released_at: str
    team: str
    """The one that they were in for this milestone."""
    version: str | None
    total: float
    marks: dict[str, float]
    points: dict[str, float]
    """What each mark is worth. Both go by the mark's title."""
    lines: list[Line]
    """The total is their sum."""
    games: dict[str, int]
    """How many games can be replayed, for each mark that has any."""
    problems: list[str]
    """What went wrong. Each has a sentence, and may have a traceback on further lines."""


class OwnMilestone(OwnResult):
    name: str
    title: str | None
    """Null if the competition has no milestones."""
    weight: float
    part: float
    """What it adds to the weighted total, out of `weight`."""
    earlier: list[OwnResult]
    """What had been released before, the latest first."""
    regrades: list[RegradeJson]


class OwnMarks(BaseModel):
    milestones: list[OwnMilestone]
    """Only those that are released."""
    weighted_total: float
    """The sum of their parts. All of the course's milestones together are worth 100."""


class OwnGame(BaseModel):
    """A game from the team's side, without its opponent."""

    id: int
    outcome: str
    """`won`, `drawn` or `lost`."""
    scores: tuple[int, int]
    """Its own first."""
    reason: str


class OwnGames(BaseModel):
    games: list[OwnGame]


class OwnReplay(BaseModel):
    replay: Replay
    analysis: Analysis | None


class TypicalMistake(BaseModel):
    name: str
    meaning: str
    count: int
    cost: float


class OwnFeedback(BaseModel):
    """What a team can learn from its games."""

    forfeited: list[int]
    """A game for each kind of forfeit."""
    lost: list[int]
    mistakes: list[TypicalMistake]
    """Those in the endgames of the lost games, the costliest first."""


class Regrades(BaseModel):
    regrades: list[RegradeJson]
    """The oldest first."""


def marks(store: Store, competition: Competition, student: MarksReader) -> OwnMarks:
    settings, found = settings_to_show(competition), []
    weights = weights_of(settings)
    for milestone in settings.milestones:
        released = list(released_markings(store, settings.name, milestone.name, student))
        if not (released and (own := released[0].of(student))):
            continue
        latest, weight = released[0], weights.get(milestone.name, 0)
        asked = regrades_of(store, latest, student)
        found.append(
            OwnMilestone(
                **dict(_result(latest, own)),
                name=milestone.name,
                title=milestone.label if settings.has_milestones else None,
                weight=round(weight, 2),
                part=part_in_total(own.total, latest.marking, weight),
                earlier=[_result(it, then) for it in released[1:] if (then := it.of(student))],
                regrades=[described(each, latest.totals.directory) for each in asked],
            )
        )
    return OwnMarks(milestones=found, weighted_total=add_up(each.part for each in found))


def feedback(store: Store, competition: str, student: MarksReader, milestone: str) -> OwnFeedback:
    team = own_marks(store, competition, milestone, student)[1].team
    lessons, forfeited = lessons_for(team, store), [each.first_game for each in team.forfeits]
    return OwnFeedback(
        forfeited=forfeited,
        lost=[each.record.id for each in lessons.examples if each.record.id not in forfeited],
        mistakes=[
            TypicalMistake(
                name=KIND_NAMES[kind], meaning=KIND_MEANINGS[kind], count=it.count, cost=it.cost
            )
            for kind, it in lessons.mistakes.items()
        ],
    )


def games(
    store: Store, competition: str, student: MarksReader, milestone: str, title: str
) -> OwnGames:
    released, (team, *_) = own_marks(store, competition, milestone, student)
    if not (award := shown_games(released.marking, team).get(title)):
        raise not_found("You have no such mark, or it has no games to show.")
    found = []
    for game in map(game_summary, games_of_award(store, award)):
        seat = team.seat_in(game.players[0])
        is_drawn = game.winner is None and game.reason == "completed"
        outcome = "won" if game.winner == seat else "drawn" if is_drawn else "lost"
        scores = game.scores[seat], game.scores[1 - seat]
        found.append(OwnGame(id=game.id, outcome=outcome, scores=scores, reason=game.reason))
    return OwnGames(games=found)


def replay(
    store: Store, competition: str, student: MarksReader, milestone: str, game: int
) -> OwnReplay:
    for released in released_markings(store, competition, milestone, student):
        if (own := released.of(student)) and game in _games_in(released.marking, own.team):
            record, analysis = example(store, game, own.team)
            return OwnReplay(replay=replay_of(record), analysis=analysis)
    raise not_found(f"None of your released marks rests on game {game}.")


def all_regrades(store: Store, competition: str) -> Regrades:
    """Return everybody's regrades, for the staff."""
    found = store.releases.regrades(competition)
    directory = directory_of(store, competition if found else "")
    return Regrades(regrades=[described(each, directory) for each in found])


def _games_in(marking: Marking, team: MarkedTeam) -> set[int]:
    shown = {game for award in shown_games(marking, team).values() for game in award.games}
    return shown | {each.first_game for each in team.forfeits}


def _result(released: ReleasedMarking, own: PersonMarks) -> OwnResult:
    marking, team = released.marking, own.team
    failure = [f"The bot does not load.\n{team.load_failure}"] if team.load_failure else []
    forfeits = ("\n".join([it.sentence, *it.detail.splitlines()[1:]]) for it in team.forfeits)
    return OwnResult(
        marking=marking.number,
        released_at=released.release.at,
        team=team.name,
        version=team.version,
        total=own.total,
        marks=own.marks,
        points=marking.points,
        lines=own.lines,
        games={title: len(award.games) for title, award in shown_games(marking, team).items()},
        problems=[*team.problems, *failure, *forfeits],
    )
