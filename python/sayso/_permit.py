"""The gate's answer, read."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from ._exact import snapshot
from ._gate import Gate, Reply
from ._results import Arguments, HeldRequest, Ran, Refusal, SaysoError, Value, refusal_for


@dataclass
class Permit:
    """Leave to run one call once."""

    arguments: Arguments
    by: Literal["mandate", "approval"]
    edited: bool
    receipt: str
    gate: Gate
    nonce: str
    failed: bool = False
    """Set it for a tool that returns its error and does not raise it."""

    @contextmanager
    def running(self) -> Iterator[None]:
        outcome = "unknown"
        try:
            yield
            outcome = "error" if self.failed else "ok"
        except Exception:
            outcome = "error"
            raise
        finally:
            self.gate.report(self.nonce, outcome)

    def give_back(self) -> None:
        self.gate.report(self.nonce, "not_forwarded")

    def ran(self, value: Value) -> Ran[Value]:
        return Ran(value, self.arguments, self.by, self.edited, self.receipt)

    def edit_notice(self) -> str:
        notice = "The owner edited this call before approving it. It ran with these arguments in place of yours: "
        return notice + json.dumps(self.arguments, ensure_ascii=False)


def held_request(request: Reply) -> HeldRequest:
    return HeldRequest(request["id"], request["url"], request["expiresAt"])


def ruling_in(reply: Reply, asked: Arguments, gate: Gate) -> Permit | Refusal:
    if reply["type"] != "ruling":
        return refusal_for(SaysoError(reply["code"], reply["message"]))
    if reply["run"] is not True:
        request = held_request(reply["request"]) if reply.get("request") else None
        return Refusal(reply["code"], reply["message"], reply.get("response"), request)
    try:
        # Unedited, the reply holds the same JSON, but has forgotten that 1.0 was a float.
        arguments = snapshot(reply["arguments"]) if reply["edited"] else asked
    except SaysoError:
        gate.report(reply["nonce"], "not_forwarded")
        return refusal_for(SaysoError("invalid_call", "The approved edit holds a number that Python would round."))
    return Permit(arguments, reply["by"], reply["edited"], reply["receipt"], gate, reply["nonce"])
