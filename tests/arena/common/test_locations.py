import pickle
from pathlib import Path

import pytest

from arena.common.errors import ArenaError
from arena.common.locations import parse_location, without_passwords


@pytest.mark.parametrize(
    ("typed", "shown", "password"),
    [
        ("postgresql://ann:s3cret@db/arena", "ann@db/arena", "s3cret"),
        (" Postgres://ann:s3%40cret@db:5433/arena ", "ann@db:5433/arena", "s3@cret"),
        ("postgresql+psycopg://ann:s@3/c#r?e:t@db/arena", "ann@db/arena", "s@3/c#r?e:t"),
        ("postgresql://ann@uni:s3cret@db/a", "ann%40uni@db/a", "s3cret"),
        ("postgresql://db:5432/a?password=s3@t&user=a@b", "db:5432/a?user=a@b", "s3@t"),
        ("postgresql://db/a?sslmode=require&password=s3", "db/a?sslmode=require", "s3"),
        ("postgresql://ann@[::1]:5432/a", "ann@[::1]:5432/a", None),
        ("postgresql:///arena?host=/run/postgresql", "/arena?host=/run/postgresql", None),
    ],
)
def test_a_password_is_taken_out_of_its_url(typed, shown, password):
    url = pickle.loads(pickle.dumps(parse_location(typed)))
    assert (str(url), url.passwords.get("password")) == (f"postgresql://{shown}", password)
    assert parse_location(str(url)) == url
    assert not password or password not in repr(url) + without_passwords(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "mysql://ann:s3cret@db/a",
        "sqlite:///a.db",
        "postgresql:/ann:s3cret@db/a",
        "postgresql://ann:s3cret/a",
        "host=db password=s3cret",
        "postgresql://ann:s3cret@db/\udc80",
    ],
)
def test_another_kind_of_address_is_not_taken_for_a_file_nor_quoted(typed):
    with pytest.raises(ArenaError, match="postgresql://USER@HOST/DATABASE") as refused:
        parse_location(typed)
    assert "s3cret" not in str(refused.value)


@pytest.mark.parametrize("typed", ["arena.db", r"C:\class\a.db", "C://class/a.db", "postgres.db"])
def test_anything_else_is_a_file(typed):
    assert parse_location(typed) == Path(typed)


def test_the_usual_spellings_of_a_database_are_one_place():
    same = ["ann:x@LocalHost/a", "bob@127.0.0.1:5432/a?sslmode=require", "/a", "?dbname=a"]
    others = ["localhost/b", "localhost:5433/a", "db/a", "/a?options=-csearch_path%3Dx"]
    places = [parse_location(f"postgresql://{each}").resolve() for each in same + others]
    assert len(set(places[: len(same)])) == 1
    assert len(set(places)) == 1 + len(others)
