"""Types of column that take the same values, and sort them alike, in SQLite and PostgreSQL."""

from sqlalchemy import BigInteger, Dialect, Integer, TypeDecorator, types

# In SQLite every integer has 64 bits, but only a key that is spelt INTEGER is the row's own id.
BIG = BigInteger().with_variant(Integer(), "sqlite")

_ESCAPE = "\uffff"
"""A code point that Unicode keeps for a program's own use."""


class Id(TypeDecorator[int]):
    """An id, which can be compared with any number, also one too large for the database."""

    impl = BIG
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> int | None:
        return value and max(-1, min(value, 2**63 - 1))


class _SqliteText(TypeDecorator[str]):
    """Any string. A lone surrogate, which UTF-8 cannot hold, is kept as a question mark."""

    impl = types.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _encodable(value)


class _PostgresText(TypeDecorator[str]):
    """The same, sorted by its bytes as in SQLite. PostgreSQL holds no NUL, so that is escaped."""

    impl = types.Text(collation="C")
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        text = value and _encodable(value).replace(_ESCAPE, f"{_ESCAPE}1")
        return text and text.replace("\0", f"{_ESCAPE}0")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace(f"{_ESCAPE}0", "\0").replace(f"{_ESCAPE}1", _ESCAPE)


Text = _SqliteText().with_variant(_PostgresText(), "postgresql")


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
