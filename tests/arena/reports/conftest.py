from tests.support.browser import chromium, launcher, watched_page  # noqa: F401
