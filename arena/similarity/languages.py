"""Which of a bot's files are code, and in what language."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

_SUFFIXES = {
    "python": ".py .pyw .pyx .pxd",
    "cpp": ".c .cc .cpp .cxx .c++ .cu .cuh .cppm .ixx .h .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc",
    "java": ".java",
    "javascript": ".js .mjs .cjs .jsx",
    "typescript": ".ts .mts .cts .tsx",
    "csharp": ".cs",
    "go": ".go",
    "haskell": ".hs",
    "julia": ".jl",
    "kotlin": ".kt .kts",
    "lua": ".lua",
    "ruby": ".rb",
    "rust": ".rs",
    "scala": ".scala .sc",
}
"""By Pygments' name for each language that is read."""
_LANGUAGES = {suffix: name for name, each in _SUFFIXES.items() for suffix in each.split()}
_INTERPRETERS = {b"python": "python", b"node": "javascript", b"ruby": "ruby", b"julia": "julia"}
_NO_CODE = re.compile(
    r"(?:.*\.(?:md|rst|txt|pdf|docx?|odt|tex|log|csv|tsv|jsonl?|toml|ya?ml|ini|cfg|xml|lock|mod|sum)"
    r"|readme|licen[cs]e|makefile|\..*)",
    re.IGNORECASE,
)
_COMPILED = (".pyc", ".class", ".jar", ".so", ".dll", ".dylib", ".wasm", ".exe", ".a", ".o")
_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]{1,200})[">]', re.MULTILINE)
_START_BYTES = 2**19


def languages_of(paths: Collection[Path]) -> dict[Path, str]:
    """Return the files that can be read: by their suffix, their `#!` line, or an `#include`."""
    found = {
        path: language
        for path in paths
        if (language := _LANGUAGES.get(path.suffix.lower()) or _by_interpreter(path))
    }
    others: dict[str, list[Path]] = {}
    for path in set(paths) - found.keys():
        others.setdefault(path.name, []).append(path)
    including = [path for path, language in found.items() if language == "cpp"]
    while including and others:
        for name in _INCLUDE.findall(_start_of(including.pop(), _START_BYTES)):
            included = others.pop(name.decode(errors="replace").rpartition("/")[2], [])
            found |= dict.fromkeys(included, "cpp")
            including += included
    return found


def why_unread(path: Path, stems_read: Collection[str]) -> str | None:
    """Return why a file that may be code is not compared. Data and documents need no reason."""
    if path.suffix.lower() in _COMPILED:
        has_source = re.split("[$.]", path.name)[0] in stems_read
        return None if has_source else "it is compiled, and only source code is compared"
    if _NO_CODE.fullmatch(path.name):
        return None
    start = _start_of(path, 4096)
    if not start.strip() or b"\0" in start:
        return None
    if path.suffix.lower() == ".ipynb":
        return "it is a notebook, and not the one that plays"
    return "it is not in a language that is compared"


def _by_interpreter(path: Path) -> str | None:
    first = b"" if path.suffix else _start_of(path, 200).partition(b"\n")[0]
    named = (language for word, language in _INTERPRETERS.items() if word in first)
    return next(named, None) if first.startswith(b"#!") else None


def _start_of(path: Path, size: int) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(size)
    return b""
