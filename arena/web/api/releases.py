"""Releasing marks and answering regrades, for staff; and each student's own marks."""

from http import HTTPStatus

from fastapi import APIRouter, Response

from arena.execution.worker import as_json
from arena.marking.regrades import AnswerRequest, RegradeJson, RegradeRequest
from arena.marking.release import Released, ReleaseRequest
from arena.web.api.identity import Me, TheOrganiser, needs
from arena.web.queries import own_marks as stored
from arena.web.site import ThisSite, as_response

router = APIRouter(prefix="/api", tags=["marks"])


@router.post("/admin/releases", openapi_extra=needs("manage"))
async def release(organiser: TheOrganiser, request: ReleaseRequest | None = None) -> Released:
    """Show a milestone's latest marking to its students. That cannot be taken back."""
    return await organiser.marks.release(request or ReleaseRequest())


@router.get("/admin/regrades", response_model=stored.Regrades, openapi_extra=needs("read"))
async def regrades(site: ThisSite, _: TheOrganiser) -> Response:
    return await site.json(stored.all_regrades, site.about.name)


@router.post("/admin/regrades/{regrade}/answer", openapi_extra=needs("mark"))
async def answer_regrade(
    organiser: TheOrganiser, regrade: int, request: AnswerRequest
) -> RegradeJson:
    """Answer a regrade, once. Any points stand beside the marks as an adjustment."""
    return await organiser.marks.answer(regrade, request)


@router.get("/me/marks", response_model=stored.OwnMarks)
async def own_marks(site: ThisSite, me: Me) -> Response:
    """Your marks for each milestone that is released."""
    return await site.json(stored.marks, site.hosted.competition, me.marks.student)


@router.get("/me/marks/{milestone}/feedback", response_model=stored.OwnFeedback)
async def own_feedback(site: ThisSite, me: Me, milestone: str) -> Response:
    """Some games to learn from, and the typical mistakes in them."""
    asked = site.about.name, me.marks.student, milestone
    return as_response(await site.hosted.query("analysis", as_json, stored.feedback, *asked))


@router.get("/me/marks/{milestone}/games", response_model=stored.OwnGames)
async def own_games(site: ThisSite, me: Me, milestone: str, mark: str) -> Response:
    """The games that one of your marks rests on."""
    return await site.json(stored.games, site.about.name, me.marks.student, milestone, mark)


@router.get("/me/marks/{milestone}/games/{game}", response_model=stored.OwnReplay)
async def own_replay(site: ThisSite, me: Me, milestone: str, game: int) -> Response:
    """One of those games, with your bot's prints and nothing of another team's."""
    asked = site.about.name, me.marks.student, milestone, game
    return as_response(await site.hosted.query("analysis", as_json, stored.replay, *asked))


@router.post("/me/regrades", status_code=HTTPStatus.CREATED)
async def ask_for_regrade(me: Me, request: RegradeRequest) -> RegradeJson:
    """Ask staff to look at a released mark again. The answer comes with your marks."""
    return await me.marks.ask(request)
