"""Answers are encoded in the worker too, so that the server's loop only passes them on."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from arena.storage.store import Store


def dump(store: Store, read: Callable[..., BaseModel], *arguments: Any, **options: Any) -> str:
    return read(store, *arguments, **options).model_dump_json()
