"""Where compiled code is kept between runs.

This reads wherever the code is found, and writes wherever it may. numba's public cache cannot
serve: it passes over a folder that it cannot write, which is all that a sandboxed bot has, it
names its files by the path of the install, and it loads a damaged file unchecked.
"""

import hashlib
import os
import pickle
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

import numba

from arena.common.atomic import write_whole
from arena.solver import cache_folder

_DIGEST_BYTES = 32
_PATIENCE_SECONDS = 60

_numba: Any = numba


def folders() -> Iterator[Path]:
    """The places to try, best first."""
    yield cache_folder()
    with suppress(OSError):
        yield _private_temporary_folder()


def _private_temporary_folder() -> Path:
    """A folder that no other user could have filled, since loading code from it runs that code."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir(), "dots-arena-engine")
    folder = Path(tempfile.gettempdir(), f"dots-arena-engine-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o022 or not stat.S_ISDIR(status.st_mode):
        raise PermissionError(folder)
    return folder


def fingerprint() -> str:
    """A hash of the kernel's source, the compiler and the processor."""
    sources = sorted(Path(__file__).with_name("kernel").glob("*.py"))
    compiler = [sys.version, _numba.__version__]
    processor = _numba.core.registry.cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(repr([compiler, processor]).encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def read(name: str) -> bytes | None:
    """Read the first copy of a cached file that is whole."""
    for folder in folders():
        with suppress(OSError):
            stored = (folder / name).read_bytes()
            digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
            if hashlib.sha256(content).digest() == digest:
                return content
    return None


def write(name: str, content: bytes) -> None:
    """Write a file into the first folder that takes it, if any does."""
    for folder in folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, hashlib.sha256(content).digest() + content)
            return


@contextmanager
def _turn_to_compile() -> Iterator[None]:
    """Hold the lock on compiling, so that processes that start together wait for one of them.

    The lock ends with its process. Failing to get it does no harm.
    """
    from filelock import FileLock  # slow to import, and most processes compile nothing

    with ExitStack() as held:
        with suppress(OSError):
            folder = cache_folder()
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / "compiling.lock", timeout=_PATIENCE_SECONDS))
        yield


def compiled(
    function: Callable[..., Any], signature: tuple[Any, ...], **options: Any
) -> Callable[..., Any]:
    """`function` as machine code for these argument types: from the cache, or else into it."""
    dispatcher = _numba.njit(**options)(function)
    name = f"{function.__name__}-{fingerprint()}.bin"
    if (content := read(name)) is None:
        with _turn_to_compile():
            if (content := read(name)) is None:
                dispatcher.compile(signature)
                write(name, _numba.core.serialize.dumps(dispatcher.overloads[signature]._reduce()))
    if content is not None:
        context = dispatcher.targetctx
        context.refresh()
        code = _numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(content))
        dispatcher.add_overload(code)
    dispatcher.disable_compile()
    return cast(Callable[..., Any], dispatcher)
