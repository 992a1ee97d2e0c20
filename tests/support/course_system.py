"""A course system on loopback.

Open edX's code makes its launches and access tokens, and checks the arena's. Its roster and its
gradebook are ours, and behave as Moodle's and Canvas's do wherever those are strict.
"""

import json
import sys
import threading
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec, module_from_spec
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
from joserfc.jwk import RSAKey

from arena.campus.lti.launch import CLAIM
from arena.campus.lti.registration import TOOL
from arena.campus.lti.services import MAKE_COLUMNS, READ_ROSTER, SEND_SCORES
from tests.support.hosting import NO_TRUST

ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
PAGE_SIZE = 50


@cache
def _consumer_class():
    # The package's own __init__ loads the XBlock, which needs a whole Open edX.
    sys.modules["lti_consumer"] = module_from_spec(find_spec("lti_consumer"))
    from django.conf import settings

    settings.configure(PLATFORM_NAME="A course system")
    from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer

    return LtiAdvantageConsumer


@cache
def key(name):
    return RSAKey.generate_key(2048).as_pem(private=True).decode()


def member(user, role="Learner", **more):
    return {"user_id": user, "roles": [f"{ROLE}#{role}"], "status": "Active", **more}


class CourseSystem(ThreadingHTTPServer):
    """`tool` is the arena's origin. A test changes the attributes to change what it does."""

    def __init__(self, tool):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tool = tool
        self.url = f"http://localhost:{self.server_port}"  # to a browser, another site
        self.key_name = "first"
        self.user = {}
        """Who is signed in, for a browser's launch: the arguments of `form`."""
        self.members, self.columns, self.requests = [], [], []
        self.scores = {}
        """By column and user."""
        self.withheld_scopes, self.non_students = set(), set()
        self.down = None
        """What a request's path and query contain if it is answered with 503."""
        self.is_canvas = False
        self.registered = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def registration(self, **other):
        urls = {f"{each}_url": f"{self.url}/{each}" for each in ("login", "token", "jwks")}
        return {"issuer": self.url, "client_id": "arena", "deployment": "1", **urls, **other}

    def consumer(self, client_id="arena", deployment="1"):
        launch = f"{self.tool}/lti/launch"
        return _consumer_class()(
            *(self.url, f"{self.tool}/lti/login", launch, client_id, deployment),
            *(key(self.key_name), self.key_name, [launch]),
            tool_keyset_url=f"{self.tool}/lti/jwks",
        )

    def login_form(self, client_id="arena", deployment="1"):
        names = {"iss": self.url, "client_id": client_id, "lti_deployment_id": deployment}
        return names | {"login_hint": "x", "lti_message_hint": '{"cmid":2}'}

    def form(self, asked, user, role="student", name=None, email=None, *, claims=None, **more):
        """Return the launch that answers an authentication request."""
        consumer = self.consumer(asked["client_id"], more.get("deployment", "1"))
        consumer.set_user_data(user, role, name, email)
        consumer.set_resource_link_claim("link")
        consumer.set_context_claim(more.get("course", "c1"), context_title="Search <& games>")
        consumer.enable_nrps(f"{self.url}/members")
        consumer.enable_ags(f"{self.url}/columns?type_id=1", f"{self.url}/columns/own?type_id=1")
        consumer.set_extra_claim(claims or {})
        return consumer.generate_launch_request(asked)

    def begin(self, browser, **login):
        """Start a launch, and return the arena's authentication request."""
        answer = browser.post(f"{self.tool}/lti/login", data=self.login_form(**login))
        assert answer.status_code == 302, answer.text
        return dict(parse_qsl(urlsplit(answer.headers["location"]).query))

    def browser(self):
        return httpx.Client(trust_env=False, verify=NO_TRUST, headers={"Origin": self.url})

    def launch(self, *who, student_id=None, **more):
        """Click the link as somebody, and return the arena's answer."""
        if student_id:
            more["claims"] = {f"{CLAIM}lis": {"person_sourcedid": student_id}}
        login = {name: more[name] for name in ("client_id", "deployment") if name in more}
        with self.browser() as browser:
            form = self.form(self.begin(browser, **login), *who, **more)
            return browser.post(f"{self.tool}/lti/launch", data=form)

    def points(self, column="own"):
        return {user: s["scoreGiven"] for (c, user), s in self.scores.items() if c == column}

    def answer(self, method, path, query, headers, body):
        """Return a status and JSON or HTML, and perhaps headers."""
        if not headers.get("User-Agent"):
            return 403, "<p>No User-Agent"
        token = headers.get("Authorization", "").removeprefix("Bearer ")
        match path.strip("/").split("/"):
            case ["course"]:
                return 200, "<iframe src='/start' width=600 height=400></iframe>"
            case ["start"]:
                return 200, _posting(f"{self.tool}/lti/login", self.login_form())
            case ["login"]:
                return 200, _posting(query["redirect_uri"], self.form(query, **self.user))
            case ["jwks"]:
                return 200, self.consumer().get_public_keyset()
            case ["token"]:
                form = dict(parse_qsl(body.decode()))
                form["scope"] = " ".join({*form["scope"].split()} - self.withheld_scopes) or "none"
                return 200, self.consumer().access_token(form)
            case ["configuration"]:
                own = {"authorization": "login", "token": "token", "registration": "register"}
                urls = {f"{name}_endpoint": f"{self.url}/{at}" for name, at in own.items()}
                return 200, {"issuer": self.url, "jwks_uri": f"{self.url}/jwks", **urls}
            case ["register"] if token == "once":
                self.registered = json.loads(body)
                return 201, {
                    "client_id": "new",
                    TOOL: {} if self.is_canvas else {"deployment_id": 7},
                }
            case ["members"] if self._allows(token, READ_ROSTER):
                end = (start := int(query.get("from", 0))) + PAGE_SIZE
                link = {"Link": f'<{self.url}/members?from={end}>; rel="next"'}
                return 200, {"members": self.members[start:end]}, link if self.members[end:] else {}
            case ["columns"] if self._allows(token, MAKE_COLUMNS):
                if method == "GET":
                    return 200, self.columns
                url = f"{self.url}/columns/{len(self.columns)}?type_id=1"
                self.columns.append(json.loads(body) | {"id": url})
                return 201, self.columns[-1]
            case ["columns", column, "scores"] if query and self._allows(token, SEND_SCORES):
                return self._score(column, json.loads(body))
        return 401, {}

    def _allows(self, token, scope):
        return self.consumer().check_token(token, [scope])

    def _score(self, column, score):
        if score["userId"] in self.non_students:
            return 422, {"errors": {"message": "User not found in course or is not a student"}}
        earlier = self.scores.get((column, score["userId"]))
        if earlier and self.is_canvas and _time(score) < _time(earlier):
            return 400, {"errors": {"message": "Provided timestamp before last updated timestamp"}}
        if earlier and not self.is_canvas and int(_time(score)) <= int(_time(earlier)):
            return 409, ""
        if score["gradingProgress"] == "FullyGraded":
            self.scores[column, score["userId"]] = score
        return 200, ""


def _time(score):
    return datetime.fromisoformat(score["timestamp"]).timestamp()


def _posting(url, form):
    fields = "".join(f'<input name="{name}" value="{escape(form[name])}">' for name in form)
    submit = "<script>document.forms[0].submit()</script>"
    return f'<link rel=icon href="data:,"><form method=post action="{url}">{fields}</form>{submit}'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        system, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if system.down and system.down in self.path:
            status, content, *more = 503, "<p>Down for maintenance"
        else:
            asked = self.command, url.path, dict(parse_qsl(url.query)), self.headers, body
            status, content, *more = system.answer(*asked)
        system.requests.append((self.path, status))
        is_page = isinstance(content, str)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        for name, value in (more[0] if more else {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((content if is_page else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


def registering(link, system):
    """Return a registration link as the course system opens it."""
    own = {"openid_configuration": f"{system.url}/configuration", "registration_token": "once"}
    return f"{link}&{urlencode(own)}"
