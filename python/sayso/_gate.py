"""One `sayso gate` process, which makes every check. Threads and event loops can share it."""

import contextlib
import io
import itertools
import os
import queue
import subprocess
import threading
from concurrent.futures import Future
from typing import Any, cast

from ._exact import decode, encode
from ._results import SaysoError

Reply = dict[str, Any]

CLOSING_SECONDS = 15
LOST: Reply = {"type": "error", "code": "gate_lost", "message": "Sayso's gate ended before it answered."}


class Question:
    """`held` ends first: with the request if the call is held, and otherwise with None."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.held: Future[Reply | None] = Future()
        self.answer: Future[Reply] = Future()
        # So that a cancelled task cannot cancel them.
        self.held.set_running_or_notify_cancel()
        self.answer.set_running_or_notify_cancel()

    def receive(self, reply: Reply) -> None:
        is_held = reply["type"] == "held"
        if not self.held.done():
            self.held.set_result(reply["request"] if is_held else None)
        if not is_held:
            self.answer.set_result(reply)


class Gate:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        try:
            # In a session of its own, it outlasts Ctrl-C and sends the last outcomes. It ends with its input.
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise SaysoError("gate_lost", f"Sayso's gate could not start: {error.strerror}.") from error
        self._input = cast(io.FileIO, self._process.stdin)
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._open: dict[int, Question] = {}
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._ending: Reply | None = None
        threading.Thread(target=self._write, name="sayso-write", daemon=True).start()
        threading.Thread(target=self._read, name="sayso-read", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._ending is None and self._process.poll() is None

    def ask(self, request: Reply) -> Question:
        question = Question(next(self._numbers))
        line = encode({"v": 1, "id": question.number, "type": "ask", **request})
        with self._lock:
            if self._ending:
                question.receive(self._ending)
            else:
                self._open[question.number] = question
                self._outbox.put(line)
        return question

    def abandon(self, question: Question) -> None:
        """Ends the wait. A permission that was already on its way is reported as unused."""

        def give_back(answer: Future[Reply]) -> None:
            if answer.result().get("run") is True:
                self.report(answer.result()["nonce"], "not_forwarded")

        self._outbox.put(encode({"v": 1, "id": question.number, "type": "cancel"}))
        question.answer.add_done_callback(give_back)

    def report(self, nonce: str, outcome: str) -> None:
        self._outbox.put(
            encode({"v": 1, "id": next(self._numbers), "type": "report", "nonce": nonce, "outcome": outcome})
        )

    def close(self) -> None:
        self._outbox.put(None)
        try:
            self._process.wait(CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def disown(self) -> None:
        """In a forked child, whose copy of the pipe would keep the parent's gate from ending."""
        self._input.close()

    def _write(self) -> None:
        # A pipe can be full, and an event loop must not wait for it.
        with contextlib.suppress(OSError), self._input:
            while line := self._outbox.get():
                rest = memoryview(line)
                while rest:
                    rest = rest[os.write(self._input.fileno(), rest) :]

    def _read(self) -> None:
        ending = LOST
        with contextlib.suppress(Exception), io.BufferedReader(cast(io.FileIO, self._process.stdout)) as lines:
            for line in lines:
                reply = decode(line)
                if reply["id"] is None:
                    # It could not start, or could not read a line. Nobody knows whose, so nobody may go on waiting.
                    ending = {**LOST, "code": reply["code"], "message": reply["message"]}
                    break
                self._deliver(reply)
        with self._lock:
            self._ending = ending
            unanswered, self._open = self._open, {}
        for question in unanswered.values():
            question.receive(ending)
        self.close()

    def _deliver(self, reply: Reply) -> None:
        if reply["type"] not in ("held", "ruling", "error"):
            return
        with self._lock:
            question = self._open.get(reply["id"]) if reply["type"] == "held" else self._open.pop(reply["id"], None)
        if question:
            question.receive(reply)
