from bot.db.health import REMEMBERED_FOR, Health


def after(outcomes):
    health = Health()
    for outcome in outcomes:
        health.answers.failed("It broke.") if outcome == "x" else health.answers.succeeded()
    return health


def test_a_few_failures_are_no_trouble():
    assert [after(each).at_heartbeat() for each in ("", "xxxx", "x." * 30)] == [None] * 3


def test_mostly_failures_are_trouble_until_answers_work_again():
    assert after("." * 500 + "x" * 11).at_heartbeat() == "11 of the last 20 answers failed. It broke."
    assert after("x" * 40 + "." * 10).at_heartbeat() is None


def test_trouble_passes_while_nobody_plays():
    health = after("x" * 40)
    assert all(health.at_heartbeat() for _ in range(REMEMBERED_FOR))
    assert health.at_heartbeat() is None
