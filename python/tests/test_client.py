import asyncio
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sayso import NotExecutedError, Sayso, SaysoError


def same(arguments):
    return arguments


def never(_arguments):
    pytest.fail("It ran.")


def test_guard_allows_denies_and_reports(sayso, owner):
    @sayso.guard
    def refund(order, /, *notes, amount=5.0, **more):
        """Pays back."""
        return order, notes, amount, 1 / amount, more

    assert repr(refund("A", "x", why=("a",))) == "('A', ('x',), 5.0, 0.2, {'why': ('a',)})"
    assert (refund.__name__, refund.__doc__) == ("refund", "Pays back.")
    with pytest.raises(ZeroDivisionError):
        refund("A", amount=0)
    with pytest.raises(TypeError, match="name of a positional"):
        refund("A", order="B")
    with pytest.raises(NotExecutedError, match=r"^Action NOT executed: ") as refused:
        sayso.guard("erase")(never)({})
    assert pickle.loads(pickle.dumps(refused.value)).code == "denied_by_mandate"
    sayso.close()
    assert owner.outcomes() == ["ok", "error", "deny"]


def test_an_edit_runs_in_an_async_method_if_it_fits(owner):
    edits = iter(['{"amount": 20}', '{"amount": 20, "bank": 1}', "{}", '{"amount": 20.00000000000000000001}'])
    with Sayso("shop", key=owner.agent["key"], on_hold=lambda held: owner.answer(held, "edit", next(edits))) as sayso:

        class Shop:
            @sayso.guard(unjudged=["bank"])
            async def refund(self, bank, amount):
                bank.add(amount)

        bank = set()
        asyncio.run(Shop().refund(bank, 100))
        for cause in ("does not fit", "does not fit", "would round"):
            with pytest.raises(NotExecutedError, match=cause):
                asyncio.run(Shop().refund(bank, 100))
    assert bank == {20}
    assert owner.outcomes() == ["hold", "ok", *["hold", "not_forwarded"] * 3]


def test_law_3_one_approval_is_one_run_among_racing_threads(sayso, owner):
    def retry(_=None):
        return sayso.attempt("refund", {"amount": 100}, same, hold_seconds=0)

    pending = retry()
    assert (pending.code, pending.request.url in pending.message) == ("pending", True)
    owner.answer(pending.request)
    with ThreadPoolExecutor(8) as threads:
        assert [result.by for result in threads.map(retry, range(8)) if result.ran] == ["approval"]


def test_law_2_what_runs_is_what_was_judged(sayso, owner):
    arguments = {"id": 2**63 + 1, "to": ["é\u2028\n🙂\ud800"], "text": "x" * 300_000}

    def change_then_approve(held):
        arguments["to"].append("thief")
        owner.answer(held)

    result = sayso.attempt("pay", arguments, same, on_hold=change_then_approve)
    assert result.value == {**arguments, "to": ["é\u2028\n🙂\ud800"]}


def test_a_cancelled_task_blocks_no_other_and_leaves_its_approval(sayso, owner):
    async def act(arguments):
        return arguments

    async def main():
        held = asyncio.get_running_loop().create_future()
        waiting = asyncio.create_task(sayso.attempt_async("pay", {}, never, on_hold=held.set_result))
        await held
        waiting.cancel()
        with pytest.raises(asyncio.CancelledError):
            await waiting
        assert (await sayso.attempt_async("look", {}, act)).ran
        owner.do("awaitCallerGone", held.result().id)
        owner.answer(held.result())
        assert (await sayso.attempt_async("pay", {}, act, hold_seconds=0)).ran

    asyncio.run(main())


def test_bad_arguments_are_refused_and_the_next_call_works(sayso):
    endless = {}
    endless["self"] = endless
    deep = {}
    for _ in range(126):
        deep = {"a": deep}
    bad = [{"a": float("nan")}, {"a": {1}}, {1: 1, "1": 2}, [], endless, {"a": {"a": deep}}, {"a": "x" * 9 * 2**20}]
    codes = [sayso.attempt("look", arguments, never).code for arguments in bad]
    assert codes == [*["invalid_call"] * 4, "too_deep", "too_deep", "too_large"]
    assert sayso.attempt("look", {}, never, hold_seconds=-1).code == "invalid_input"
    assert sayso.attempt("look", {}, same).ran


def test_law_1_nothing_runs_if_the_gate_dies_and_the_next_call_has_a_new_one(sayso, owner):
    def kill_then_approve(held):
        os.kill(sayso._asker._gate._process.pid, signal.SIGKILL)
        owner.answer(held)

    assert sayso.attempt("pay", {}, never, on_hold=kill_then_approve).code == "gate_lost"
    assert sayso.attempt("look", {}, same).ran


def test_law_1_nothing_runs_without_a_key():
    with Sayso("shop") as sayso:
        assert sayso.attempt("look", {}, never).code == "key_missing"


def stand_in_for_node(folder, monkeypatch, script):
    node = folder / "node"
    node.write_text(f"#!/bin/sh\n{script}\n")
    node.chmod(0o700)
    monkeypatch.setenv("SAYSO_NODE", str(node))


@pytest.mark.parametrize("line", ["junk", "[]", '{"id":1}', '{"id":2,"type":"ruling","run":true}'])
def test_law_1_nothing_runs_on_garbage(tmp_path, monkeypatch, line):
    stand_in_for_node(tmp_path, monkeypatch, f"[ $1 = --version ] && echo v22.0.0 && exit; read _; echo '{line}'")
    with Sayso() as sayso:
        assert sayso.attempt("look", {}, never).code == "gate_lost"


def test_a_missing_or_old_node_is_named_with_its_cure(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SaysoError, match=r"none was found\. Get it from https://nodejs\.org"):
        Sayso()
    stand_in_for_node(tmp_path, monkeypatch, "echo v20.9.0")
    with pytest.raises(SaysoError, match=r"needs Node 20\.19"):
        Sayso()


def test_a_forked_child_has_its_own_gate_and_both_report_at_exit(owner):
    program = """
import os, sayso
look = sayso.Sayso("shop").guard("look")(lambda who: who)
look("before")
child = os.fork()
assert look(child) == child
assert not child or os.waitpid(child, 0)[1] == 0
"""
    subprocess.run([sys.executable, "-c", program], env={**os.environ, "SAYSO_KEY": owner.agent["key"]}, check=True)
    assert owner.outcomes() == ["ok"] * 3
