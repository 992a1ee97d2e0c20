"""`template.py FOLDER MODULE...` imports the arena once, and forks a program for each proxy."""

import atexit
import gc
import marshal
import os
import pkgutil
import resource
import runpy
import select
import signal
import socket
import sys
import tempfile
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

FOLDER = Path(sys.argv[1])

# Not arena.cli, which looks at its terminal as it is imported.
IMPORTED = """
    typer rich.console rich.progress rich.table httpx openpyxl numpy.random filelock psycopg sqlite3
    rich.prompt sqlalchemy.dialects.sqlite sqlalchemy.dialects.postgresql alembic.command
    arena.execution.local arena.execution.command_queue arena.analysis.running
"""
WHOLE_PACKAGES = "authoring client competition marking reports server similarity tournament web"
FORKED_HELPERS = {"arena.execution.worker_process", "arena.runner.reaper", "arena.solver"}
"""The arena's own programs that a fork starts as forks too. A bot is always a new interpreter."""
READ_AT_START = ("PYTHON", "LANG", "LC_", "DASK_", "ARENA_ENGINE_CACHE")
"""A program that has other values for the variables that start so gets a new interpreter."""
NOT_FOR_THE_SANDBOX = ("ARENA_", "PYTEST_", "TZ")
"""A program with any other variable changed tries the sandbox out for itself."""

exit_status = []


def prepare():
    atexit.register(exit_at_once)  # the first to be registered runs last
    spawning = import_module("arena.runner.spawning")
    new_interpreter = spawning.python_command
    proxy = [sys.executable, "-I", "-S", str(Path(__file__).with_name("proxy.py")), str(FOLDER)]
    spawning.python_command = lambda module, *arguments: (
        [*proxy, "-m", module, *arguments]
        if module in FORKED_HELPERS
        else new_interpreter(module, *arguments)
    )
    gc.disable()
    for name in [*IMPORTED.split(), *sys.argv[2:]]:
        import_module(name)
    for package in WHOLE_PACKAGES.split():
        name = f"arena.{package}"
        for module in pkgutil.walk_packages(import_module(name).__path__, f"{name}."):
            if ".tuning" not in module.name:  # Optuna would make every fork larger
                import_module(module.name)
    with import_module("arena.storage.store").Store(FOLDER / "imports.db", create=True):
        pass
    for game in import_module("arena.games").GAMES.values():  # for their versions
        import_module("arena.packages.discovery").find_each(list(game.house_bots), game)
    import_module("arena.runner.sandbox").why_unavailable()
    pages = import_module("arena.web.front_end").environment()
    for name in pages.list_templates():
        pages.get_template(name)
    runpy.run_module("arena.solver")  # loads the compiled kernel
    gc.freeze()
    gc.enable()


def next_caller():
    """Return a proxy's connection, in a fork. The template itself exits when its input ends."""
    with socket.create_server(str(FOLDER / "socket"), family=socket.AF_UNIX) as listener:
        print("Ready.", flush=True)
        while listener in select.select([listener, 0], [], [])[0]:
            connection, _ = listener.accept()
            if not os.fork():
                return connection
            connection.close()
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:  # leaves no zombies
                    pass
    os._exit(0)


def watch(pid, connection):
    """Tell the proxy how its program ended, or kill the program if the proxy ends first."""
    if connection in select.select([connection, os.pidfd_open(pid)], [], [])[0]:
        os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with suppress(OSError):
        connection.sendall(b"%d" % status)
    os._exit(0)


def changed_in(environment):
    return {name for name, _ in environment.items() ^ os.environ.items()}


def inherit(proxy, environment):
    """Take on what a child of the proxy would have."""
    os.chdir(f"/proc/{proxy}/cwd")
    os.sched_setaffinity(0, os.sched_getaffinity(proxy))
    for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_FSIZE, resource.RLIMIT_AS):
        resource.setrlimit(limit, resource.prlimit(proxy, limit))
    if any(not name.startswith(NOT_FOR_THE_SANDBOX) for name in changed_in(environment)):
        sys.modules["arena.runner.sandbox"].why_unavailable.cache_clear()
        sys.modules["arena.runner.sandbox.container"].bubblewrap_version.cache_clear()
        sys.modules["arena.runner.sandbox.mounts"].shared_paths.cache_clear()
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    time.tzset()
    sys.modules["numpy.random"].seed()


def run(command):
    is_module = command[0] == "-m"
    program, *sys.argv[1:] = command[is_module:]
    try:
        if is_module:
            runpy.run_module(program, run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(program, run_name="__main__")
        exit_status.append(0)
    except SystemExit as exit:
        exit_status.append(exit.code or 0)
        raise


def exit_at_once():
    """Skip the slow unloading of modules. Threads and exit handlers have had their turn."""
    if exit_status and isinstance(exit_status[0], int):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_status[0])


def main():
    prepare()
    with next_caller() as connection, connection.makefile("rb") as request:
        _, streams, _, _ = socket.recv_fds(connection, 1, 3)
        proxy, command, environment = marshal.load(request)
        changed = changed_in(environment)
        inherit(proxy, environment)
        pid = os.fork()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        if pid:
            (FOLDER / str(proxy)).write_text(str(pid))
            watch(pid, connection)
    os.setsid()
    if any(name.startswith(READ_AT_START) for name in changed):
        os.execv(sys.executable, [sys.executable, "-P", *command])
    run(command)


main()
