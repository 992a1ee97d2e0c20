from tests.support.hosting import shared_server  # noqa: F401
