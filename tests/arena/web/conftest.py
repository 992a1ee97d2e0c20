from tests.support.browser import chromium, launcher, watched_page  # noqa: F401
from tests.support.hosting import shared_server  # noqa: F401
