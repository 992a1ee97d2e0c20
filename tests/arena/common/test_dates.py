import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from arena.common.dates import parse_moment, parse_moment_or_span, parse_zone, with_local_times
from arena.common.errors import ArenaError

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture
def in_berlin(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/Berlin")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("zone", [BERLIN, None])
@pytest.mark.parametrize(
    ("start", "span", "end"),
    [
        ("2027-10-29T17:00+02:00", "3d", "2027-11-01T17:00:00+01:00"),
        ("2027-10-29T15:00Z", "+3 Days", "2027-11-01T17:00:00+01:00"),
        ("2027-10-29T17:00+02:00", "72h", "2027-11-01T16:00:00+01:00"),
        ("2027-03-26T17:00+01:00", "1w", "2027-04-02T17:00:00+02:00"),
        ("2027-03-27T17:00+01:00", "1.5d", "2027-03-29T05:00:00+02:00"),
        ("2027-03-27T02:30+01:00", "1d", "2027-03-28T03:30:00+02:00"),  # 02:30 is skipped
    ],
)
def test_days_are_the_calendars_and_hours_are_exact(in_berlin, zone, start, span, end):
    after = parse_moment_or_span(span, "TIME").after(datetime.fromisoformat(start), zone)
    assert after.isoformat() == end


def test_a_time_without_an_offset_is_in_the_zone():
    assert parse_moment("2027-07-01 17:00", "x", BERLIN).isoformat() == "2027-07-01T17:00:00+02:00"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("2027-03-28T02:30", "the clocks change"),
        ("2027-10-31T02:30", "the clocks change"),
        ("9999-12-31T23:59Z", "not a date and time"),
        ("0001-01-01T00:00", "not a date and time"),
    ],
)
def test_a_time_that_names_no_one_moment_is_refused(typed, said):
    with pytest.raises(ArenaError, match=said):
        parse_moment(typed, "x", BERLIN)


def test_a_zone_is_read_in_any_case_and_a_city_gets_a_hint():
    assert parse_zone(" america/new york", "timezone") == "America/New_York"
    for typed in ("Berlin", "Europe/Berln"):
        with pytest.raises(ArenaError, match="Did you mean Europe/Berlin"):
            parse_zone(typed, "timezone")


def test_a_servers_times_are_restated_in_the_readers_zone(in_berlin):
    said = "It was 2027-03-01T16:00:00+00:00, not 2027-13-01T16:00:00Z."
    assert with_local_times(said) == "It was 2027-03-01 17:00:00 CET, not 2027-13-01T16:00:00Z."
