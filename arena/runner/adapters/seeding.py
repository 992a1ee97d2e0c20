"""Seeding `random` and `numpy.random`, without importing numpy for bots that do not use it."""

import importlib
import importlib.util
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType

_NUMPY_RANDOM = "numpy.random"


class _SeedOnImport:
    """An import hook that seeds `numpy.random` as soon as it has loaded."""

    seed = 0

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != _NUMPY_RANDOM:
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        if spec is None or spec.loader is None:
            return spec
        load = spec.loader.exec_module

        def load_and_seed(module: ModuleType) -> None:
            load(module)
            module.seed(_for_numpy(self.seed))

        spec.loader.exec_module = load_and_seed  # type: ignore[method-assign]
        return spec


_hook = _SeedOnImport()


def seed(number: int) -> None:
    random.seed(number)
    if _NUMPY_RANDOM in sys.modules:
        sys.modules[_NUMPY_RANDOM].seed(_for_numpy(number))
    else:
        _hook.seed = number
        if _hook not in sys.meta_path:
            sys.meta_path.insert(0, _hook)


@contextmanager
def borrowed(number: int) -> Iterator[None]:
    """Seed the generators for a while, in a process that has its own uses for them."""
    with undisturbed():
        seed(number)
        try:
            yield
        finally:
            if _hook in sys.meta_path:
                sys.meta_path.remove(_hook)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Put the generators back afterwards, as if nothing had been drawn meanwhile."""
    numpy_random = sys.modules.get(_NUMPY_RANDOM)
    before, numpy_before = random.getstate(), numpy_random and numpy_random.get_state()
    try:
        yield
    finally:
        random.setstate(before)
        if numpy_random:
            numpy_random.set_state(numpy_before)
        elif _NUMPY_RANDOM in sys.modules:
            sys.modules[_NUMPY_RANDOM].seed(_for_numpy(_hook.seed))


def load_numpy_random() -> None:
    """Load `numpy.random` now, since numpy would load it on first use, on the move clock."""
    if "numpy" in sys.modules and _NUMPY_RANDOM not in sys.modules:
        importlib.import_module(_NUMPY_RANDOM)


def _for_numpy(number: int) -> int:
    return number % 2**32
