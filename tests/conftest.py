import signal


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and every command that a test starts would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_make_parametrize_id(val, argname):
    # Each worker must give a test the same name, and bytes can differ: gzip's hold the time.
    return argname if isinstance(val, bytes) else None
