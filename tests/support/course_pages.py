"""A course whose deadline has passed, and what tests do on its pages."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE, write
from tests.support.browser import tab_to
from tests.support.hosting import Hosted
from tests.support.server import SECRET

# The deadline has passed, so a team that is to hand in gets an extension.
COURSE = """
name = "ai"
title = "AI <coursework>"
boxes = "1x1"
move-time = "60s"
roster = "roster.csv"
deadline = {deadline}
entries = "any"
max-upload = "1MB"
[final]
games = 2
[[marks]]
title = "Plays <random>"
opponent = "random"
games = 2
points = 20
"""
ROSTER = """Team,Name,ID,Email
red,Zo\u00eb <b>Ng</b>,007,zoe@example.org
red,=Bo,008,
blue,Cy,009,
grey,Di,010,
"""
BROKEN = "import no_such_module\n" + FIRST_LINE


class Course(Hosted):
    def __init__(self, folder):
        super().__init__(folder, "course.toml", places_uploads=False)
        deadline = (datetime.now(UTC) - timedelta(hours=1)).isoformat(timespec="seconds")
        write(folder / "roster.csv", ROSTER)
        write(folder / "course.toml", COURSE.format(deadline=deadline))

    def extend(self, team, until=None):
        until = until or (datetime.now(UTC) + timedelta(hours=48)).isoformat()
        self.admin(f"/entrants/{team}/extend", {"until": until})

    def hand_in(self, team, source=FIRST_LINE):
        self.extend(team)
        return self.submit(team, self.token(team), source).json()


def button(page, name):
    return page.get_by_role("button", name=name)


def saved_by(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def by_keyboard(page, control):
    expect(control).to_be_visible()
    tab_to(page, control)
    page.keyboard.press("Enter")


def drop(page, name, content):
    """A number stands for so many bytes."""
    script = """([name, content]) => {
        const dataTransfer = new DataTransfer();
        const bytes = content.length ? content : new Uint8Array(content);
        dataTransfer.items.add(new File([bytes], name));
        const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        document.querySelector("#drop-zone").dispatchEvent(event);
    }"""
    page.evaluate(script, [name, content])


def unlock(page, course, state=""):
    page.goto(f"{course.url}/c/ai/admin{state}")
    expect(page.get_by_label("Secret")).to_be_focused()
    page.keyboard.type(f"{SECRET}\n")
    expect(page.locator("#totals")).to_contain_text("Teams")
