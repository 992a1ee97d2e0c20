"""Settings as pydantic models, and the one reader of the TOML files that hold them."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
)
from pydantic.fields import FieldInfo

from arena.common.errors import ArenaError
from arena.common.files import read_text
from arena.common.locations import without_passwords
from arena.common.text import quote, suggestion

_MAX_BYTES = 2**20
_FLAG = re.compile(r"(?<![\w\"-])--(?=[a-z])")
_EXPECTED = {
    "int_type": "a whole number without quotes",
    "float_type": "a number without quotes",
    "string_type": "text in quotes",
    "bool_type": "true or false",
}


class Settings(BaseModel):
    """Options of a command, or keys of a file. `model_fields_set` has those that were given.

    A validator refuses a value with `ValueError(what it must be)`, or with an `ArenaError`.
    """

    model_config = ConfigDict(frozen=True, defer_build=True, populate_by_name=True)

    DERIVED: ClassVar[tuple[str, ...]] = ()
    """The fields that a file cannot set."""

    @classmethod
    def fields_by_key(cls) -> dict[str, FieldInfo]:
        """The fields, by the names that people type."""
        return {
            str(field.validation_alias or name).replace("_", "-"): field
            for name, field in cls.model_fields.items()
            if name not in cls.DERIVED
        }


_Model = TypeVar("_Model", bound=Settings)


def number_as_text(value: Any) -> Any:
    """Let `move-time = 0.5` stand for `"0.5"`."""
    return str(value) if type(value) in (int, float) else value


def listed(value: Any) -> list[Any]:
    """Let a single value stand for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def texts(example: str) -> BeforeValidator:
    """The validator of a list of texts, whose refusal shows an example."""

    def validate(value: Any) -> list[str] | None:
        if value is not None and not all(isinstance(each, str) for each in listed(value)):
            raise ValueError(f"a list like {example}")
        return None if value is None else listed(value)

    return BeforeValidator(validate)


def between(least: int, most: int) -> AfterValidator:
    """The validator of a number within a range."""

    def validate(number: float) -> float:
        if not least <= number <= most:
            raise ValueError(f"from {least} to {most:,}")
        return number

    return AfterValidator(validate)


def path_from_file(value: Any, info: ValidationInfo) -> Any:
    """Take a path that a settings file gives from that file's folder."""
    if info.context is None:
        return value
    if not isinstance(value, str) or not value or "\0" in value:
        raise ValueError("a path")
    try:
        return info.context / Path(value).expanduser()
    except RuntimeError:  # no such user, so it is a name that starts with a tilde
        return info.context / value


Text = Annotated[str | None, BeforeValidator(number_as_text)]
FilePath = Annotated[Path | None, BeforeValidator(path_from_file)]


class Table:
    """A table of a TOML file, and its `place` there for messages."""

    def __init__(self, values: dict[str, Any], place: str, folder: Path) -> None:
        self.values = {key.lower().replace("_", "-"): value for key, value in values.items()}
        self.place, self.folder = place, folder
        if len(self.values) < len(values):
            raise ArenaError(
                f"{place} gives a key twice, with - and with _ or in another case. Keep one."
            )

    def read(self, model: type[_Model], hints: Mapping[str, str] | None = None) -> _Model:
        """Check the table against a model. `hints` say where some unknown keys belong."""
        fields = model.fields_by_key()
        for key in self.values:
            if key not in fields:
                hint = (hints or {}).get(key) or suggestion(key, sorted(fields))
                raise ArenaError(f"{self.place} has the unknown key {quote(key)}. {hint}")
        values = {key.replace("-", "_"): value for key, value in self.values.items()}
        with self.naming():
            try:
                return model.model_validate(values, strict=True, context=self.folder)
            except ValidationError as error:
                raise ArenaError(_first_mistake(error, fields)) from None

    def tables(self, key: str) -> list["Table"]:
        """The tables under `[[key]]`, or the one under `[key]`."""
        found = self.values.get(key, [])
        if isinstance(found, dict):
            return [Table(found, f"{self.place}, [{key}]", self.folder)]
        if not all(isinstance(table, dict) for table in listed(found)):
            raise ArenaError(f"{self.place}: {key} must be a table, with its keys under [{key}].")
        return [
            Table(table, f"{self.place}, [[{key}]] number {number}", self.folder)
            for number, table in enumerate(found, 1)
        ]

    @contextmanager
    def naming(self, *keys: str) -> Iterator[None]:
        """Restate an error about an option as one about this table and these keys of it."""
        try:
            yield
        except ArenaError as error:
            said = _FLAG.sub("", str(error))
            given = [key for key in keys if key in self.values]
            if given and not said.startswith(tuple(given)):
                said = f"{', '.join(given)}: {said}"
            raise ArenaError(f"{self.place}: {said}") from None


def read_toml(
    path: Path, heading: str | None = None, read: Callable[[Path, int], str] = read_text
) -> Table:
    """The top of a file. With a `heading` it must have keys, which may also stand under that."""
    text = read(path, _MAX_BYTES)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise ArenaError(f"{path} is nested too deeply.") from None
    except ValueError as error:
        raise ArenaError(f"{path} is not valid TOML: {error}{_slip(str(error), text)}.") from None
    if heading:
        if isinstance(inner := document.get(heading), dict) and not inner.keys() & document.keys():
            document = document.pop(heading) | document
        if not document:
            raise ArenaError(f"{path} holds no settings. Was it saved?")
    return Table(document, str(path), path.parent)


def _first_mistake(error: ValidationError, fields: dict[str, FieldInfo]) -> str:
    mistake = error.errors()[0]
    key = str(mistake["loc"][0]).replace("_", "-")
    example = next((f"like {key} = {each}" for each in fields[key].examples or ()), None)
    if mistake["type"] == "missing":
        return f"{key} is missing. Add a line {example}."
    expected = _EXPECTED.get(mistake["type"]) or mistake.get("ctx", {}).get("error")
    if expected is None:
        return f"{key}: {mistake['msg']}."
    said = f"{key} must be {expected}, not {without_passwords(quote(mistake['input']))}."
    return f"{said} Write it {example}." if example else said


def _slip(problem: str, text: str) -> str:
    """Quote the line that the parser stopped at, and name the usual slip in such a line."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line ([0-9]+)", problem)
    line = lines[min(int(found[1]), len(lines)) - 1 if found else -1].strip(" \t")
    where = f", in {quote(without_passwords(line))}"
    if "\xa0" in line:
        return f"{where}, which has a no-break space. Type that line again"
    if line.startswith("```"):
        return f"{where}. Delete the lines of backticks, which came along in copying"
    if "\\" in line:
        return f"{where}. Put a Windows path in 'single quotes', or write it with /"
    if re.search(r"=\s*[0-9]+[-/.][0-9]+[-/.][0-9]+", line):
        return f"{where}. Write a time like 2027-03-01T17:00:00+01:00"
    if '"' not in line and not problem.startswith("Cannot") and not line.startswith("["):
        return f'{where}. Write key = "text", in straight quotes'
    return where
