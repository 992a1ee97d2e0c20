"""A course in the middle of its term, and pictures of its pages as each role sees them."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.hosted import Server

from pictures.camera import Camera
from tests.support.waiting import wait_until

TEAM, RIVAL = (f"minimax-with-alpha-beta-depth-v{n}" for n in (2, 3))
COURSE = """
name = "ai"
title = "Artificial Intelligence: coursework 2"
boxes = "3x3"
roster = "roster.csv"
team-size = 3
"""
MILESTONE = """
[[milestones]]
name = "{name}"
title = "{title}"
deadline = {deadline}
{more}
[[milestones.marks]]
title = "Beats random"
opponent = "random"
games = 4
score = [0.2, 0.9]
points = 20
[[milestones.marks]]
title = "Report"
manual = true
points = 10
"""
MILESTONES = [
    ("m1", "A first bot", ""),
    ("m2", "Searching ahead with alpha-beta", ""),
    ("m3", "Chains and loops", "late = { days = 3, percent-per-day = 10 }"),
]
ROSTER = f"""Team,Name,ID,Email
{TEAM},First Student-With-A-Longer-Name,0071,first.student-with-a-longer-name@example.org
{TEAM},Second Student,0072,second@example.org
{RIVAL},Third Student,0073,third@example.org
grace,Fourth Student,0074,fourth@example.org
,Fifth Student,0075,fifth@example.org
"""
TABS = {
    "teams": "#entrants tr",
    "roster": "#students tr",
    "milestones": "#milestone-list *",
    "tournaments": "#final-state p",
    "queue": "#queued-uploads *",
    "marks": "#marks tr",
    "similar": "#compare-code",
    "course": "#course-text:not(:empty)",
    "staff": "#staff tr",
    "log": "#actions tr",
}


class Course(Server):
    """Its three milestones are open at first."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "course.toml", "words.toml")
        text, deadline = COURSE, datetime.now(UTC).replace(microsecond=0)
        for name, title, more in MILESTONES:
            deadline += timedelta(hours=50)
            text += MILESTONE.format(name=name, title=title, deadline=deadline, more=more)
        folder.mkdir()
        (folder / "course.toml").write_text(text, encoding="utf-8")
        (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
        (folder / "words.toml").write_text('name = "words"\ngame = "boggle"', encoding="utf-8")

    def admin(self, path: str, body: Any = None) -> Any:
        return self.ask(self.environment["ARENA_ADMIN_SECRET"], f"/admin{path}", body)

    def ask(self, key: str, path: str, body: Any = None) -> Any:
        return self.remote.call(f"/c/ai/api{path}", body, key)

    def keys(self) -> dict[str, str]:
        """Return each student's key, by id."""
        found = self.admin("/invites", {})
        members = [each for team in found["teams"] for each in team["members"]]
        return {each["id"]: each["token"] for each in members + found["without_team"]}

    def close(self, milestone: str) -> None:
        """Move its deadline to a moment from now, and wait until that has passed."""
        soon = datetime.now(UTC) + timedelta(seconds=3)
        until = soon.isoformat(timespec="seconds")
        self.admin("/deadlines", {"subject": None, "milestone": milestone, "until": until})
        wait_until(lambda: datetime.now(UTC) > soon + timedelta(seconds=1))

    def release(self, milestone: str) -> None:
        self.close(milestone)
        self.admin("/marking", {"milestone": milestone})
        wait_until(lambda: self.admin("/marking")["progress"]["state"] != "running")
        points = {"who": TEAM, "mark": "Report", "points": 7, "reason": "Clear, but no timings."}
        self.admin("/adjustments", points | {"milestone": milestone})
        self.admin("/releases", {"milestone": milestone})


def hand_in(student: Camera, module: str) -> None:
    source = f"from bots.{module} import calculate_move\n".encode()
    file = {"name": f"{module}.py", "mimeType": "text/x-python", "buffer": source}
    student.page.wait_for_selector("#choose-file")
    student.page.set_input_files("#file", file)
    is_checked = ":not(:has-text('has been received'))"
    student.page.wait_for_selector(f"#receipt:has-text('{module}.py'){is_checked}")


def before_the_deadlines(visitor: Callable[[], Camera], course: Course) -> Camera:
    """Take the pictures of a term's first weeks. Return a student who has handed in."""
    keys, student, rival, alone = course.keys(), visitor(), visitor(), visitor()
    student.shoot("course", "/", ".countdown[data-state]")
    student.shoot("competitions", "/competitions", ".countdown[data-state]")
    student.shoot("team-signed-out", "/team", "#sign-in")
    student.page.click("#sign-in")
    student.shoot("course-sign-in")
    student.shoot("admin-locked", "/admin", "#unlock")
    alone.shoot("no-team", f"/team#token={keys['0075']}", "#make-team")
    alone.shoot("no-marks", "/marks", "#no-marks")
    rival.open(f"/team#token={keys['0073']}")
    hand_in(rival, "safe_move")
    student.open(f"/team#token={keys['0071']}")
    for module in ("random_move", "greedy", "misspelt"):
        hand_in(student, module)
    student.shoot("team-failed")
    rival.page.close()
    alone.page.close()
    return student


def in_the_late_window(student: Camera, course: Course) -> None:
    """Release two milestones, close the third, and take the pictures of a student's pages."""
    course.release("m1")
    course.release("m2")
    course.close("m3")
    extension = {"subject": "0074", "milestone": "m3", "until": "2d", "reason": "Was ill"}
    course.admin("/deadlines", extension)
    page = student.page
    page.reload()
    hand_in(student, "safe_move")
    page.click("#practice button")
    page.wait_for_selector("#matches .games a")
    page.click("text=Changes")
    student.shoot("team", shows="#diff ins")
    student.shoot("course-editor", "/editor", ".ace_line")
    student.open("/marks")
    page.fill("#ask textarea", "The timings are on page 4 of our report.")
    page.click("#ask button")
    student.shoot("marks", shows="#own-regrades li")
    page.click("#result a")
    page.click("#own-games a")
    student.shoot("marks-game", shows="#viewer .board")
    page.click("#account")
    student.shoot("account")


def staff_at_work(staff: Camera) -> None:
    """Take the pictures of what only a click shows."""
    page = staff.page
    staff.open("/admin#tab=marks")
    page.click("#regrades button")
    page.click("#marks summary >> nth=1")
    staff.shoot("answering", shows="#answer")
    page.click("text=Weighted total")
    staff.shoot("weighted", shows="text=Total (100)")
    staff.open("/admin#tab=roster")
    page.click("#students button >> nth=1")
    staff.shoot("student", shows="#student-title")


def staff_pages(visitor: Callable[[], Camera], course: Course) -> None:
    keys = {"organiser": course.environment["ARENA_ADMIN_SECRET"]}
    for role in ("teacher", "assistant"):
        person = {"address": f"{role}-with-a-longer-address@example.org", "role": role}
        keys[role] = course.admin("/staff", person)["token"]
    for role, key in keys.items():
        staff = visitor()
        staff.unlock(key)
        for tab, shows in TABS.items():
            staff.shoot(f"{role}-{tab}", f"/admin#tab={tab}", shows)
        staff.shoot(f"{role}-team", f"/admin#team={TEAM}", "#team-uploads li")
        if role == "teacher":
            staff_at_work(staff)
        staff.page.close()
