import signal


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and every command that a test starts would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
