from arena.execution.cluster.file_sets import FileSet
from arena.execution.cluster.machines import Machine, best_for, slow_among


def machine(**state):
    return Machine("", **{"threads": 2, "is_examined": True} | state)


def test_a_job_goes_where_a_thread_is_free_and_then_where_its_files_are():
    bot = FileSet("abc", "bot")
    idle, holder = machine(), machine(jobs=1, file_sets={bot: None})
    unfit = [machine(is_examined=False), machine(problem="It cannot sandbox.")]
    assert best_for([bot], [*unfit, idle, holder]) is holder
    assert best_for([], [holder, idle]) is idle
    holder.jobs = 2
    assert best_for([bot], [holder, idle]) is idle
    assert best_for([bot], unfit) is None


def test_only_a_worker_that_is_far_slower_than_the_rest_is_named():
    quick, usual, slow = (machine(timings=[seconds, 9]) for seconds in (1, 1.5, 4.5))
    assert slow_among([quick, usual, slow]) == {slow: 3}
    assert slow_among([quick, machine(timings=[9])]) == {}
    assert slow_among([quick, slow]) == {slow: 4.5}
    assert slow_among([quick, usual]) == slow_among([slow]) == slow_among([]) == {}
