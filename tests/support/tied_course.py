"""A server beside a course system, and the steps by which people get from one to the other."""

import re
from html import unescape

from tests.support.bots import write
from tests.support.course_system import CourseSystem
from tests.support.hosting import Hosted
from tests.support.server import SECRET

RULES = 'boxes = "2x2"\nmove-time = "60s"\n'
ROSTER = """team,name,id,email
red,Ann Ng,007,ann@x.example
red,Bo Ek,008,bo@x.example
blue,Cy,009,
"""


class TiedCourses(Hosted):
    """A competition for each of `names`. `own` has a file's keys where those are not the roster."""

    def __init__(self, folder, *names, **own):
        super().__init__(folder, *(f"{name}.toml" for name in names), places_uploads=False)
        write(folder / "roster.csv", ROSTER)
        for name in names:
            keys = own.get(name, 'roster = "roster.csv"')
            write(folder / f"{name}.toml", f'name = "{name}"\n{RULES}{keys}\n')

    def __enter__(self):
        super().__enter__()
        self.system = self.cleanup.enter_context(CourseSystem(self.url))
        self.admin("/lti/platforms", self.system.registration())
        return self

    def ask(self, at, path, body=None, token=SECRET):
        method = "GET" if body is None else "POST"
        return self.request(method, f"/c/{at}/api{path}", token, json=body)

    def offer(self, course, **more):
        """Open an untied course's link as its teacher."""
        page = self.system.launch("t1", "staff", "Tess", "tess@x.example", course=course, **more)
        return re.search("offer=([0-9a-f]+)", page.text)[1]

    def tie(self, at, **more):
        """Tie a competition to the course that has its name."""
        self.ask(at, "/admin/lti/tie", {"offer": self.offer(at, **more)}).raise_for_status()

    def key_from(self, answer):
        """Follow a launch's or a sign-in's link as the page does, and return the browser's key."""
        assert answer.status_code == 303, said(answer)
        at, code = re.search("/c/([^/]+)/.*#token=(.+)", answer.headers["location"]).groups()
        return at, self.ask(at, "/browsers", {"token": code}, None).raise_for_status().json()[
            "token"
        ]

    def whoever(self, answer):
        """Return the name, role and team of the person that an answer signs in."""
        at, key = self.key_from(answer)
        me = self.ask(at, "/me", token=key).json()
        return me["person"]["name"], me["person"]["role"], me["name"]

    def students(self, at):
        listed = self.ask(at, "/admin/students?limit=1000").json()["students"]
        return {each["label"]: each["team"] for each in listed if not each["withdrawn"]}


def said(answer):
    """Return the text of a page."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", answer.text)).split())
