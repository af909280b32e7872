"""Puts calls to the gate, which it starts when it is needed."""

import asyncio
import atexit
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypedDict

from ._exact import snapshot
from ._gate import Gate, Question, Reply
from ._permit import Permit, held_request, ruling_in
from ._results import Arguments, HeldRequest, Refusal, SaysoError, refusal_for


class CallOptions(TypedDict, total=False):
    hold_seconds: float | None
    on_hold: Callable[[HeldRequest], object] | None
    run: str | None
    reason: str | None


@dataclass
class _Waiting:
    gate: Gate
    question: Question
    arguments: Arguments
    on_hold: Callable[[HeldRequest], object] | None

    @contextmanager
    def abandoned_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.gate.abandon(self.question)
            raise

    def announce(self, request: Reply | None) -> None:
        if request and self.on_hold:
            self.on_hold(held_request(request))


class Asker:
    def __init__(self, command: list[str], environment: dict[str, str], origin: Reply, defaults: CallOptions) -> None:
        """`origin` is the fields that every call has."""
        self._command = command
        self._environment = environment
        self._origin = origin
        self._defaults = defaults
        self._lock = threading.Lock()
        self._gate: Gate | None = None
        _askers.add(self)

    def ask(self, tool: str, arguments: object, options: CallOptions) -> Permit | Refusal:
        waiting = self._begin(tool, arguments, options)
        if isinstance(waiting, Refusal):
            return waiting
        with waiting.abandoned_on_failure():
            waiting.announce(waiting.question.held.result())
            reply = waiting.question.answer.result()
        return ruling_in(reply, waiting.arguments, waiting.gate)

    async def ask_async(self, tool: str, arguments: object, options: CallOptions) -> Permit | Refusal:
        waiting = self._begin(tool, arguments, options)
        if isinstance(waiting, Refusal):
            return waiting
        with waiting.abandoned_on_failure():
            waiting.announce(await asyncio.wrap_future(waiting.question.held))
            reply = await asyncio.wrap_future(waiting.question.answer)
        return ruling_in(reply, waiting.arguments, waiting.gate)

    def close(self) -> None:
        with self._lock:
            gate, self._gate = self._gate, None
        if gate:
            gate.close()
        atexit.unregister(self.close)

    def leave_parents_gate(self) -> None:
        if self._gate:
            self._gate.disown()
        self._lock, self._gate = threading.Lock(), None

    def _begin(self, tool: str, arguments: object, own: CallOptions) -> _Waiting | Refusal:
        options: Reply = {
            name: value for given in (self._defaults, own) for name, value in given.items() if value is not None
        }
        request = {field: options[name] for name, field in _FIELDS.items() if name in options}
        try:
            asked = snapshot(arguments)
            gate = self._running_gate()
            question = gate.ask({**request, "call": {**self._origin, "tool": tool, "arguments": asked}})
        except SaysoError as error:
            return refusal_for(error)
        return _Waiting(gate, question, asked, options.get("on_hold"))

    def _running_gate(self) -> Gate:
        with self._lock:
            if not self._gate:
                atexit.register(self.close)
            if not self._gate or not self._gate.alive:
                self._gate = Gate(self._command, self._environment)
            return self._gate


_FIELDS = {"hold_seconds": "holdSeconds", "run": "run", "reason": "reason"}
_askers: weakref.WeakSet[Asker] = weakref.WeakSet()


def _after_fork() -> None:
    for asker in _askers:
        asker.leave_parents_gate()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
