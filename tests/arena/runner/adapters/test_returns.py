import cProfile
import sys

import pytest

from arena.runner.tracebacks import call_noting_return


def choose(is_early):
    if is_early:
        return str(sys.getprofile())
    return sorted([2, 1], key=lambda each: each)


@pytest.mark.parametrize(("is_early", "value", "offset"), [(True, "None", 2), (False, [1, 2], 3)])
def test_the_return_is_found_though_the_function_runs_unwatched(is_early, value, offset):
    line = choose.__code__.co_firstlineno + offset
    assert call_noting_return(choose, is_early) == (value, f"test_returns.py, line {line}")


def test_no_profiler_is_left_behind_or_taken_away():
    assert call_noting_return(len, "ab") == (2, None)
    with pytest.raises(TypeError):
        call_noting_return(lambda: None, 1)
    assert sys.getprofile() is None
    with cProfile.Profile():
        own = sys.getprofile()
        call_noting_return(choose, False)
        assert sys.getprofile() is own
