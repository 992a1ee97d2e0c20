"""The routes by which a browser comes in from a campus: its sign-in, and a course's link.

A cookie ties the way back to the browser that set out. It signs nobody in.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from arena.campus.http import CampusFault
from arena.campus.lti.launch import Launch, login_address, read_launch
from arena.campus.visits import VISIT_SECONDS, Visit
from arena.common.errors import ArenaError
from arena.protocol.refusal import Refusal
from arena.server.background import log
from arena.server.hosted.competition import HostedCompetition
from arena.server.hosted.sign_in import CampusSignIn
from arena.storage.rows import Platform
from arena.web.about import link_to
from arena.web.front_end import render
from arena.web.site import Site

router = APIRouter(include_in_schema=False)

_PAGES = ("team", "editor", "marks", "play", "admin")
"""Where a sign-in may lead."""
_Route = Callable[[Request], Awaitable[Response]]


def _explained(title: str) -> Callable[[_Route], _Route]:
    """Have a route show its refusals on a page that is safe in another site's frame."""

    def decorate(route: _Route) -> _Route:
        @wraps(route)
        async def explaining(request: Request) -> Response:
            try:
                return await route(request)
            except CampusFault as error:
                log.error("%s: %s", title, error)
                advice = "Try again later. An invitation still signs you in."
                return await _page(title, [str(error), advice], HTTPStatus.BAD_GATEWAY)
            except Refusal as error:
                return await _page(title, [str(error)], error.status)
            except ArenaError as error:
                if type(error) is not ArenaError:  # the server's own fault, which is not for all
                    raise
                return await _page(title, [str(error)], HTTPStatus.BAD_REQUEST)

        return explaining

    return decorate


# OpenID Connect


@router.get("/sign-in")
@_explained("You are not signed in")
async def sign_in(request: Request) -> Response:
    site: Site = request.scope["site"]
    page = request.query_params.get("page")
    visit = _campus(request).visits.begin(f"{site.about.name}/{page if page in _PAGES else 'team'}")
    address = await site.hosted.campus.provider.address_for(visit, request.scope["origin"])
    return _sent_off(request, address, visit, "lax")


@router.get("/sign-in/done")
@_explained("You are not signed in")
async def signed_in(request: Request) -> Response:
    answer = _asked(request)
    visit = _visit(request, answer)
    name, _, page = visit.note.partition("/")
    hosted = next((h for h in _all(request) if h.competition.settings.name == name), None)
    if not (hosted and page):
        raise Refusal("bad_token", "That is the state of a launch, and not of a sign-in.")
    origin, target = request.scope["origin"], _address(request, hosted, page)
    return _let_in(request, await hosted.campus.sign_in(visit, answer, origin, target), visit)


# LTI


@router.api_route("/lti/login", methods=["GET", "POST"])
@_explained("The link did not open")
async def lti_login(request: Request) -> Response:
    asked, campus = _asked(request), _campus(request)
    if not (asked.get("iss") and asked.get("login_hint")):
        raise Refusal("bad_request", "This address is for a course system. Open the link there.")
    named = asked["iss"], asked.get("client_id") or None, asked.get("lti_deployment_id") or None
    platform = campus.platforms.find(*named)
    if request.headers.get("sec-fetch-dest") in ("iframe", "frame"):
        # Safari keeps no cookie in a frame, and the site's pages refuse to be in one.
        again = {"Open Dots Arena": f"{_own_path(request, 'login')}?{urlencode(asked)}"}
        text = ["It opens in a window of its own."]
        return await _page("Dots Arena", text, links=again, apart=True)
    visit = campus.visits.begin(_note_of(platform))
    back = request.scope["origin"] + _own_path(request, "launch")
    return _sent_off(request, login_address(platform, asked, visit, back), visit, "none")


@router.api_route("/lti/launch", methods=["GET", "POST"])
@_explained("The link did not open")
async def lti_launch(request: Request) -> Response:
    answer, campus = _asked(request), _campus(request)
    if request.method != "POST" or "id_token" not in answer:
        cause = answer.get("error_description") or answer.get("error") or "No launch came with it"
        raise Refusal("bad_request", f"{cause.rstrip('.')}. Open the link in the course again.")
    visit = _visit(request, answer)
    platform = next((p for p in campus.platforms.all if _note_of(p) == visit.note), None)
    if not platform:
        raise Refusal("bad_token", "That is not the state of a launch. Start again.")
    signer = campus.platforms.signer(platform)
    claims = await signer.claims(answer["id_token"], *platform[:2], visit.nonce)
    launch = read_launch(claims, platform)
    if campus.platforms.find(*launch.course[:3]).jwks_url != platform.jwks_url:
        raise Refusal("bad_token", "That token is for another deployment.")
    campus.visits.use(visit)
    return await _enter(request, launch, visit)


async def _enter(request: Request, launch: Launch, visit: Visit) -> Response:
    """Lead into the competition that the course is tied to. A link's address can name one."""
    path = f"{urlsplit(launch.target).path.lower()}/"
    bases = {f"/c/{each.competition.settings.name.lower()}/": each for each in _all(request)}
    meant = [each for base, each in bases.items() if path.startswith(base)] or _all(request)
    tied = [each for each in meant if each.campus.is_tied_to(launch.course)]
    if len(tied) > 1:
        example = _address(request, tied[0], "lti/launch")
        message = f"This course has several competitions. Its link must name one, as {example}."
        raise Refusal("bad_request", message)
    if tied:
        link = await tied[0].campus.launch(launch, _address(request, tied[0], "team"))
        return _let_in(request, link, visit)
    if launch.role != "teacher":
        message = f"{launch.course.title} is not tied to a competition yet. Ask its teacher."
        raise Refusal("not_offered", message)
    offer = _campus(request).platforms.offer(launch)
    links = {
        link_to(each.competition).title: _address(request, each, f"admin#tab=course&offer={offer}")
        for each in meant
    }
    text = [
        f"{launch.course.title} is not tied to a competition yet. Choose which it is for.",
        "You will need your key as a teacher of that competition, or the organiser's secret.",
    ]
    return await _page("Tie this course", text, links=links)


@router.get("/lti/jwks")
async def lti_keys(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(_campus(request).platforms.key.public))


@router.get("/lti/register")
@_explained("The arena is not registered")
async def lti_register(request: Request) -> Response:
    names = "invitation", "openid_configuration", "registration_token"
    invitation, configuration, token = (_asked(request).get(name, "") for name in names)
    platforms = _campus(request).platforms
    await platforms.register(invitation, configuration, token, request.scope["origin"])
    text = ["Activate the tool in the course system. Teachers can then add it to their courses."]
    return await _page("The arena is registered", text, closes=True)


# What they share


def _campus(request: Request) -> CampusSignIn:
    site: Site = request.scope["site"]
    return site.hosted.campus


def _all(request: Request) -> list[HostedCompetition]:
    site: Site = request.scope["site"]
    return site.neighbours


def _asked(request: Request) -> dict[str, str]:
    form = parse_qsl(request.scope["body"].decode(errors="replace"))
    return {**request.query_params, **dict(form)}


def _address(request: Request, hosted: HostedCompetition, page: str) -> str:
    return f"{request.scope['origin']}{link_to(hosted.competition).path}/{page}"


def _own_path(request: Request, name: str) -> str:
    """Return the path of one of the LTI routes, under /c/NAME if this one was asked for so."""
    return f"{request.scope['raw_path'].decode().rpartition('/')[0]}/{name}"


def _note_of(platform: Platform) -> str:
    return sha256(repr(platform[:3]).encode()).hexdigest()[:32]


def _is_secure(request: Request) -> bool:
    return bool(request.scope["origin"].startswith("https:"))


def _cookie_name(request: Request, state: str) -> str:
    # With the prefix, no other server of the campus's domain can set it.
    return f"{'__Host-' if _is_secure(request) else ''}arena-visit-{state}"


def _visit(request: Request, answer: dict[str, str]) -> Visit:
    state = answer.get("state", "")
    return _campus(request).visits.find(state, request.cookies.get(_cookie_name(request, state)))


def _sent_off(request: Request, address: str, visit: Visit, same_site: Any) -> Response:
    response, is_secure = RedirectResponse(address, HTTPStatus.FOUND), _is_secure(request)
    response.set_cookie(
        _cookie_name(request, visit.state),
        visit.cookie,
        VISIT_SECONDS,
        secure=is_secure,
        httponly=True,
        samesite=same_site if is_secure else None,  # browsers take `none` only over HTTPS
    )
    return response


def _let_in(request: Request, link: str, visit: Visit) -> Response:
    response = RedirectResponse(link, HTTPStatus.SEE_OTHER, {"Cache-Control": "no-store"})
    response.delete_cookie(_cookie_name(request, visit.state), secure=_is_secure(request))
    return response


async def _page(
    title: str, text: list[str], status: HTTPStatus = HTTPStatus.OK, **more: Any
) -> HTMLResponse:
    values = {"title": title, "text": text, "links": {}, "apart": False, "closes": False} | more
    return HTMLResponse(await asyncio.to_thread(render, "campus", **values), status)
