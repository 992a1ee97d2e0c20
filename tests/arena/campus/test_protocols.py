"""The rules of OpenID Connect and LTI that need no arena: time, limits, keys and settings."""

import asyncio
import socket
from datetime import timedelta

import pytest

from arena.campus import http
from arena.campus.http import CampusFault, ask
from arena.campus.lti.services import ScoreRefused, ScoreTooEarly, Services
from arena.campus.oidc import Provider, client_secret
from arena.campus.tokens import KEYS_KEPT_SECONDS, OwnKey, Signer
from arena.campus.visits import VISIT_SECONDS, Visits
from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.competition.file import read_competition
from arena.competition.settings import CompetitionSettings, SignIn
from arena.protocol.refusal import Refusal
from arena.storage.rows import Course, Platform
from tests.support.course_system import CourseSystem, member


class AheadClock(Clock):
    ahead = 0

    def seconds(self):
        return super().seconds() + self.ahead

    def utc(self, seconds_ago=0):
        return super().utc(seconds_ago - self.ahead)


@pytest.fixture(scope="module")
def own_key(tmp_path_factory):
    return OwnKey(tmp_path_factory.mktemp("key") / "key.pem")


@pytest.fixture
def system(own_key):
    with CourseSystem("") as system:
        system.tool, answer = system.url, system.answer
        system.answer = lambda *asked: (
            (200, own_key.public()) if asked[1] == "/lti/jwks" else answer(*asked)
        )
        yield system


@pytest.fixture
def services(system, own_key):
    course = Course(system.url, "arena", "1", "c1", members_url=f"{system.url}/members")
    return Services(Platform(**system.registration()), course, own_key, Clock())


def token_of(system):
    asked = {"client_id": "arena", "redirect_uri": f"{system.tool}/lti/launch"}
    return system.form(asked | {"state": "s", "nonce": "n"}, "u1")["id_token"]


async def test_a_token_expires_and_a_key_that_is_withdrawn_stops_working(system):
    signer = Signer(f"{system.url}/jwks", clock := AheadClock())
    old, expected = token_of(system), (system.url, "arena", "n")
    for _ in range(2):
        assert (await signer.claims(old, *expected))["sub"] == "u1"
    assert len(system.requests) == 1
    system.key_name, clock.ahead = "second", KEYS_KEPT_SECONDS
    with pytest.raises(Refusal, match="not signed"):
        await signer.claims(old, *expected)
    clock.ahead = 2 * 3600
    with pytest.raises(Refusal, match="has expired"):
        await signer.claims(token_of(system), *expected)


@pytest.mark.parametrize("token", ["", "a.b.c", "é.é.é", "eyJhbGciOiJub25lIn0.e30.", "W10.W10.W10"])
async def test_what_is_no_signed_token_is_refused(system, token):
    with pytest.raises(Refusal, match="not signed"):
        await Signer(f"{system.url}/jwks", Clock()).claims(token, system.url, "arena", "n")


def test_a_visit_ends_with_its_time_and_its_server_and_cannot_be_altered():
    visits = Visits(clock := AheadClock())
    visit = visits.begin("ai/team")
    assert visits.find(visit.state, visit.cookie) == visit
    wrong = visit.cookie.replace("ai/", "ml/"), visits.begin("ai/team").cookie, "é"
    for finder, cookie in [*((visits, each) for each in wrong), (Visits(clock), visit.cookie)]:
        with pytest.raises(Refusal, match="Start again"):
            finder.find(visit.state, cookie)
    clock.ahead = VISIT_SECONDS + 1
    with pytest.raises(Refusal, match="took too long"):
        visits.find(visit.state, visit.cookie)


async def test_a_provider_that_hangs_is_given_up_on(monkeypatch):
    monkeypatch.setattr(http, "PATIENCE_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings = SignIn(issuer=f"http://127.0.0.1:{silent.getsockname()[1]}", client_id="arena")
        with pytest.raises(CampusFault, match=r"did not answer in 0\.05 seconds"):
            await Provider(settings, "ai", Clock()).discover()


async def test_an_answer_has_a_limit_on_its_size(system, monkeypatch):
    monkeypatch.setattr(http, "MAX_ANSWER_BYTES", 100)
    with pytest.raises(CampusFault, match="is over"):
        await ask("GET", f"{system.url}/jwks")


@pytest.mark.parametrize(
    ("following", "cause"), [("/members", "never end"), ("//127.0.0.1:{port}/x", "another server")]
)
async def test_pages_that_lead_in_a_circle_or_away_are_no_roster(
    system, services, following, cause
):
    link = {"Link": f'<{following.format(port=system.server_port)}>; rel="next"'}
    answer, page = system.answer, (200, {"members": [member("u1")]}, link)
    system.answer = lambda *asked: page if asked[1] == "/members" else answer(*asked)
    with pytest.raises(CampusFault, match=cause):
        await services.students()


@pytest.mark.parametrize(("is_canvas", "earlier_by"), [(False, 0), (True, 1)])
async def test_a_score_that_is_too_early_may_be_sent_again_and_a_non_student_s_may_not(
    system, services, is_canvas, earlier_by
):
    system.is_canvas, system.non_students = is_canvas, {"t1"}
    column, now = f"{system.url}/columns/own?type_id=1", Clock().utc()
    await services.send(column, "u1", 3, 10, now)
    with pytest.raises(ScoreTooEarly):
        await services.send(column, "u1", 4, 10, now - timedelta(seconds=earlier_by))
    with pytest.raises(ScoreRefused):
        await services.send(column, "t1", 4, 10, now)
    assert system.points() == {"u1": 3}


async def test_the_arena_s_key_is_made_once(tmp_path):
    keys = [OwnKey(tmp_path / "key.pem") for _ in range(2)]
    first, second = await asyncio.gather(*(asyncio.to_thread(each.public) for each in keys))
    assert first == second
    assert "d" not in first["keys"][0]


def competition(folder, table, top='roster = "r.csv"'):
    (file := folder / "c.toml").write_text(f'name = "ai"\n{top}\n[sign-in]\n{table}\n')
    return read_competition(file)


def test_the_table_is_read_as_people_paste_it_and_is_stored(tmp_path):
    pasted = 'Issuer = " https://x.example/.well-known/openid-configuration"\nclient_id = 17'
    settings = competition(tmp_path, f'{pasted}\nscopes = "openid email registry"')
    scopes = ["openid", "email", "registry"]
    assert settings.sign_in == SignIn(issuer="https://x.example", client_id="17", scopes=scopes)
    assert CompetitionSettings.from_json(settings.to_json()).sign_in == settings.sign_in


@pytest.mark.parametrize(
    ("table", "top", "cause"),
    [
        ('issuer = "http://x.example"\nclient-id = "a"', "lti = true", "must be like https"),
        ('issuer = "https://x.example"', "lti = true", "client-id is missing"),
        ('issuer = "https://x.example"\nclient-id = "a"', "", "people of a roster"),
        ('client-secret = "s"', "lti = true", "ARENA_OIDC_SECRET"),
        ('roster = "r.csv"', "", "above the first"),
    ],
)
def test_a_mistake_in_the_table_is_named(tmp_path, table, top, cause):
    with pytest.raises(ArenaError, match=cause):
        competition(tmp_path, table, top)


def test_a_competition_may_have_a_secret_of_its_own(monkeypatch):
    monkeypatch.delenv("ARENA_OIDC_SECRET", raising=False)
    monkeypatch.setenv("ARENA_OIDC_SECRET_AI_2027", "own\n")
    assert client_secret("ai-2027") == "own"
    with pytest.raises(ArenaError, match="Set ARENA_OIDC_SECRET"):
        client_secret("ml")
