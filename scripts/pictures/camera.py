"""Takes a page's picture in each size and theme, and notes the faults that a program can see."""

from itertools import product
from pathlib import Path

from benchmarks.hosted import SECRET, Server
from playwright.sync_api import Browser, ConsoleMessage

from tests.support.pages import cut_names

SCREENS = {"phone": (390, 844), "desktop": (1440, 900)}
THEMES = ("light", "dark")
_SPILLS = "document.documentElement.scrollWidth > innerWidth"
_LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.href.split('#')[0])"


class Camera:
    """One visitor's browser. Each picture is saved as FOLDER/SCREEN-THEME-NAME.png."""

    def __init__(self, browser: Browser, server: Server, folder: Path) -> None:
        self.server = server
        self.folder = folder
        self.page = browser.new_page(reduced_motion="reduce")
        self.page.on("pageerror", lambda error: self._note(str(error)))
        self.page.on("console", self._read_console)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self._followed: set[str] = set()

    def open(self, path: str) -> None:
        self.page.goto(self.server.url + path)

    def unlock(self, key: str = SECRET) -> None:
        self.open("/admin")
        self.page.fill("[name=secret]", key)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("#entrants tr")

    def shoot(self, name: str, path: str = "", shows: str = "main") -> None:
        """Go to `path`, if there is one, and wait for the selector `shows`."""
        if path:
            self.open(path)
        self.page.wait_for_selector(shows)
        for (screen, (width, height)), theme in product(SCREENS.items(), THEMES):
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.emulate_media(color_scheme=theme)
            self.page.screenshot(path=self.folder / f"{screen}-{theme}-{name}.png", full_page=True)
            if theme == THEMES[-1]:
                self._check_layout(f"{name}, on a {screen},")
        self._check_links()

    def _check_layout(self, what: str) -> None:
        if self.page.evaluate(_SPILLS):
            self._note(f"{what} is wider than the screen")
        if names := cut_names(self.page):
            self._note(f"{what} cuts {names}")

    def _check_links(self) -> None:
        for link in set(self.page.evaluate(_LINKS)) - self._followed - {self.page.url}:
            self._followed.add(link)
            if link.startswith(self.server.url):
                status = self.page.request.get(link, max_redirects=0).status
                if status >= 400:
                    self._note(f"the link to {link} gets {status}")

    def _read_console(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self._note(f"{message.text} ({message.location['url']})")

    def _note(self, fault: str) -> None:
        print(f"{self.page.url.partition('#')[0]}: {fault}", flush=True)
