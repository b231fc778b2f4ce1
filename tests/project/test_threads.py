from threading import Barrier, Event, get_ident

from rulebook.project.threads import Threads


def test_every_thread_works_at_once_and_afterwards_lone_jobs_keep_to_one():
    threads, all_three = Threads(3, "test"), Barrier(3)
    assert sorted(job.result(60) for job in [threads.submit(all_three.wait) for _ in range(3)]) == [0, 1, 2]
    assert len({threads.submit(get_ident).result(60) for _ in range(20)}) == 1


def test_jobs_beyond_the_threads_wait_their_turn_and_a_cancelled_one_is_skipped():
    threads, gate, done = Threads(1, "test"), Event(), []
    threads.submit(gate.wait)
    jobs = [threads.submit(done.append, number) for number in range(4)]
    assert (jobs[1].cancel(), done) == (True, [])
    gate.set()
    jobs[-1].result(60)
    assert done == [0, 2, 3]


def test_a_job_that_raises_anything_leaves_its_thread_working():
    def stop():
        raise SystemExit

    threads = Threads(1, "test")
    assert isinstance(threads.submit(stop).exception(60), SystemExit)
    assert threads.submit(int, "7").result(60) == 7
