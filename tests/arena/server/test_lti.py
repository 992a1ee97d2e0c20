"""Launches, roles, the roster and registration, against Open edX's side of LTI."""

import json
import time

import httpx
import pytest
from joserfc import jwt
from joserfc.jwk import OctKey, RSAKey

from arena.campus.lti.launch import CLAIM
from arena.campus.lti.registration import TOOL
from arena.campus.lti.services import READ_ROSTER
from tests.support.command import run_arena
from tests.support.course_system import ROLE, key, member, registering
from tests.support.tied_course import TiedCourses, said

ANN = "u1", "student", "Annie", "ANN@x.example"
NAMES = "ai", "doubts", "erased", "fetched", "failing", "tying", "school", "dynamic", "bare", "open"


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    with TiedCourses(tmp_path_factory.mktemp("lti"), *NAMES, bare="lti = true", open="") as server:
        for name in ("ai", "doubts", "erased", "fetched", "failing", "bare"):
            server.tie(name)
        yield server


@pytest.fixture
def system(arena):
    yield arena.system
    arena.system.down, arena.system.withheld_scopes, arena.system.is_canvas = None, set(), False


def test_a_student_is_found_by_address_and_from_then_on_by_account(arena, system):
    assert arena.whoever(system.launch(*ANN, course="ai")) == ("Ann Ng", "student", "red")
    moved = system.launch("u1", "student", "Bo Ek", "bo@x.example", course="ai")
    assert arena.whoever(moved)[0] == "Ann Ng"


def test_a_newcomer_joins_once_and_no_roster_file_is_needed(arena, system):
    for _ in range(2):
        name, role, team = arena.whoever(system.launch("u9", "student", "Di", course="bare"))
    assert (name, role) == ("Di", "student")
    assert arena.students("bare") == {"Di": team}
    assert arena.request("POST", "/c/bare/api/bots", json={"name": "x"}).status_code == 403


@pytest.mark.parametrize(
    ("who", "more"),
    [
        (("u2", "student", "Eve", "eve@x.example"), {"student_id": "009"}),
        (("u3", "student", "cy", "other@x.example"), {}),
        (("u4", "student"), {}),
    ],
    ids=["an id that one can type", "a name", "anonymous"],
)
def test_whoever_may_be_on_the_roster_gets_neither_that_place_nor_a_second(
    arena, system, who, more
):
    assert "You may be on the roster" in said(system.launch(*who, course="doubts", **more))
    assert len(arena.students("doubts")) == 3


def test_the_course_s_staff_become_staff_and_a_launch_opens_no_more_than_its_role(arena, system):
    assert arena.whoever(system.launch("t2", "staff", "Tom", course="ai"))[:2] == ("Tom", "teacher")
    canvas = {f"{CLAIM}roles": [f"{ROLE}#Instructor", f"{ROLE}/Instructor#TeachingAssistant"]}
    helper = system.launch("t3", "staff", "Hal", course="ai", claims=canvas)
    assert arena.whoever(helper)[1] == "assistant"
    assert "student in the course, and teacher here" in said(system.launch("t2", course="ai"))
    arena.ask("ai", "/admin/staff", {"address": "boss@x.example", "role": "teacher"})
    assert system.launch("u7", "student", "B", "boss@x.example", course="ai").status_code == 403
    dean = {
        f"{CLAIM}roles": ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]
    }
    assert "Only the course's" in said(system.launch("t4", course="ai", claims=dean))


def test_only_a_teacher_of_the_competition_ties_a_course(arena, system):
    assert "not tied to a competition yet. Ask" in said(system.launch(*ANN, course="tying"))
    asked = {"offer": arena.offer("tying")}

    def tie(role, at="tying"):
        token = arena.ask(at, "/admin/staff", {"address": f"{role}@x.example", "role": role})
        return arena.ask("tying", "/admin/lti/tie", asked, token.json()["token"]).status_code

    assert arena.ask("tying", "/admin/lti/tie", asked, None).status_code == 401
    assert [tie("assistant"), tie("teacher", at="ai")] == [403, 401]
    assert system.launch(*ANN, course="tying").status_code == 403
    assert "Untie that first" in arena.ask("ai", "/admin/lti/tie", asked).text
    assert "lti = true" in arena.ask("open", "/admin/lti/tie", asked).text
    assert tie("teacher") == 200
    assert arena.key_from(system.launch(*ANN, course="tying"))[0] == "tying"
    arena.ask("tying", "/admin/lti/untie", {})
    assert system.launch(*ANN, course="tying").status_code == 403


def test_schools_that_share_an_issuer_are_kept_apart(arena, system):
    other = system.registration(client_id="school", deployment="2")
    options = [part for name in other for part in (f"--{name.replace('_', '-')}", other[name])]
    added = run_arena("admin", "lti", "add", *options, cwd=arena.folder, env=arena.environment)
    assert f"{arena.url}/lti/jwks" in added.stdout
    there = {"client_id": "school", "deployment": "2"}
    assert "not tied" in said(system.launch(*ANN, course="ai", **there))
    arena.tie("school", **there)
    assert arena.key_from(system.launch(*ANN, course="school", **there))[0] == "school"
    assert "not tied" in said(system.launch(*ANN, course="school"))


def _signed_anew(form, signer=None, alg="RS256", **changes):
    claims = jwt.decode(form["id_token"], RSAKey.import_key(key("first"))).claims | changes
    signer = signer or RSAKey.import_key(key("first"))
    return form | {"id_token": jwt.encode({"alg": alg, "kid": "first"}, claims, signer)}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (lambda: {"signer": RSAKey.import_key(key("second"))}, "is not signed by"),
        (lambda: {"signer": OctKey.import_key("k" * 32), "alg": "HS256"}, "is not signed by"),
        (lambda: {"aud": "another", "azp": "another"}, "addressed to another client"),
        (lambda: {"aud": ["arena", "another"], "azp": "another"}, "addressed to another client"),
        (lambda: {"iss": "https://elsewhere.example"}, "from another issuer"),
        (lambda: {"nonce": "old"}, "belongs to another sign-in"),
        (lambda: {"exp": int(time.time()) - 120}, "has expired"),
        (lambda: {f"{CLAIM}deployment_id": "9"}, 'The deployment "9"'),
        (lambda: {f"{CLAIM}message_type": "LtiDeepLinkingRequest"}, "takes an LtiResourceLink"),
        (lambda: {f"{CLAIM}context": None}, "no launch from a course"),
    ],
)
def test_a_forged_or_misaddressed_launch_is_refused(arena, system, changes, cause):
    with system.browser() as browser:
        form = _signed_anew(system.form(system.begin(browser), *ANN, course="ai"), **changes())
        answer = browser.post(f"{arena.url}/lti/launch", data=form)
    assert 400 <= answer.status_code < 500
    assert cause in said(answer)


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(arena, system):
    with system.browser() as browser, system.browser() as other:
        form, url = system.form(system.begin(browser), *ANN, course="ai"), f"{arena.url}/lti/launch"
        assert "not begun in this browser" in said(other.post(url, data=form))
        other.cookies = httpx.Cookies(browser.cookies)
        link = browser.post(url, data=form)
        assert "used already" in said(other.post(url, data=form))
    arena.key_from(link)
    with pytest.raises(httpx.HTTPStatusError):
        arena.key_from(link)


def test_only_the_lti_routes_take_other_sites_posts_and_frames(arena, system):
    with system.browser() as browser:
        for path in ("/lti/login", "/c/ai/lti/launch"):
            answer = browser.post(arena.url + path)
            assert answer.status_code == 400
            assert "frame-ancestors *" in answer.headers["content-security-policy"]
        for path in ("/team", "/sign-in/done", "/lti/jwks", "/api/admin/lti/tie"):
            answer = browser.post(arena.url + path)
            assert answer.json()["code"] == "bad_origin"
            assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
        unknown = browser.post(f"{arena.url}/lti/login", data=system.login_form(client_id="who"))
    assert 'The client "who"' in said(unknown)


def test_erasing_forgets_the_account_and_unlinking_lets_a_new_one_in(arena, system):
    arena.key_from(system.launch(*ANN, course="erased"))
    again = "new", *ANN[1:]
    assert system.launch(*again, course="erased").status_code == 403
    arena.ask("erased", "/admin/unlink", {"person": "007"}).raise_for_status()
    assert arena.whoever(system.launch(*again, course="erased"))[0] == "Ann Ng"
    arena.ask("erased", "/admin/withdraw", {"person": "007"}).raise_for_status()
    assert "no longer in erased. Ask" in said(system.launch(*again, course="erased"))
    arena.ask("erased", "/admin/erase", {"person": "007"}).raise_for_status()
    name, _, team = arena.whoever(system.launch(*again, course="erased"))
    assert name == "Annie" and team != "red"


def test_the_roster_is_read_to_its_last_page_and_keeps_the_teams(arena, system):
    system.members = [
        *(member(f"s{n}", name=f"Student {n}", email=f"s{n}@x.example") for n in range(110)),
        member("t1", "Instructor", name="Tess"),
        member("gone", name="Gone") | {"status": "Inactive"},
        member("anonymous"),
        member(1, name="Ann Ng", email="ann@x.example", lis_person_sourcedid=None),
        member("7", given_name="Cy", family_name="Oh", lis_person_sourcedid="9")
        | {"roles": ["Learner"]},  # as Moodle has it
    ]
    words = "admin", "lti", "roster", "--competition", "fetched", "--json"
    loaded = run_arena(*words, cwd=arena.folder, env=arena.environment)
    assert json.loads(loaded.stdout)["summary"] == "Changes: 1 withdrawn, 1 corrected, 111 new."
    assert "shares no name or address of 1 student" in " ".join(loaded.stderr.split())
    students = arena.students("fetched")
    assert (len(students), students["Ann Ng"], students["Cy Oh"]) == (113, "red", "blue")
    assert arena.whoever(system.launch("7", course="fetched"))[0] == "Cy Oh"
    assert arena.whoever(system.launch("anonymous", course="fetched"))[2] in students.values()
    assert arena.ask("fetched", "/admin/lti/roster", {}).json()["summary"] == "Changes: none."


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ({"down": "from=50"}, "answered 503"),
        ({"down": "/token"}, "answered 503"),
        ({"members": []}, "lists no students"),
        ({"withheld_scopes": {READ_ROSTER}}, "does not let the arena read the course's members"),
        ({}, "would withdraw 3 of the 3"),
    ],
)
def test_a_failed_or_empty_fetch_withdraws_nobody(arena, system, trouble, cause):
    vars(system).update({"members": [member(f"s{n}") for n in range(60)]} | trouble)
    assert cause in arena.ask("failing", "/admin/lti/roster", {}).json()["message"]
    assert len(arena.students("failing")) == 3


def test_a_course_system_registers_itself_once_by_the_organiser_s_link(arena, system):
    system.is_canvas = True  # which names no deployment until the tool is installed
    link = arena.admin("/lti/link", {})["url"].removeprefix(arena.url)
    for wrong in ("/lti/register?", link + "0"):
        assert arena.request("GET", registering(wrong, system)).status_code == 403
    assert system.registered is None
    page = arena.request("GET", registering(link, system))
    assert "The arena is registered" in page.text and "campus/registered.js" in page.text
    assert "frame-ancestors *" in page.headers["content-security-policy"]
    assert system.registered[TOOL]["https://canvas.instructure.com/lti/privacy_level"] == "public"
    assert system.registered["redirect_uris"] == [f"{arena.url}/lti/launch"]
    arena.tie("dynamic", client_id="new", deployment="5:abc")
    assert arena.request("GET", registering(link, system)).status_code == 403
    listed = arena.admin("/lti/platforms")["platforms"]
    assert [each["deployment"] for each in listed if each["client_id"] == "new"] == ["5:abc"]
    arena.admin("/lti/platforms/remove", {"issuer": system.url, "client_id": "new"})
    assert "is not registered" in arena.ask("dynamic", "/admin/lti/roster", {}).text


def test_a_teacher_cannot_register_a_platform_nor_anybody_one_in_clear(arena, system):
    teacher = arena.ask("ai", "/admin/staff", {"address": "t@x.example", "role": "teacher"})
    for path in ("platforms", "link"):
        answer = arena.ask(
            "ai", f"/admin/lti/{path}", system.registration(), teacher.json()["token"]
        )
        assert answer.status_code == 403
    in_clear = system.registration(token_url="http://lms.example/token")
    assert "token URL must be like https" in arena.ask("ai", "/admin/lti/platforms", in_clear).text


def test_over_https_the_cookie_goes_with_the_course_system_s_post(tmp_path):
    server = TiedCourses(tmp_path, "ai")
    server.options += "--public-url", "https://arena.example"
    with server:
        answer = server.request("POST", "/c/ai/lti/login", data=server.system.login_form())
    name, *terms = answer.headers["set-cookie"].lower().split("; ")
    assert name.startswith("__host-") and {"samesite=none", "secure", "path=/"} <= set(terms)
    asked = httpx.URL(answer.headers["location"]).params
    assert asked["redirect_uri"] == "https://arena.example/c/ai/lti/launch"
    assert asked["lti_message_hint"] == server.system.login_form()["lti_message_hint"]
