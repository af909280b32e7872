"""What becomes of a call."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

Value = TypeVar("Value")
Arguments = dict[str, Any]


@dataclass(frozen=True)
class HeldRequest:
    """A held call, as the service knows it. A person answers at `url`."""

    id: str
    url: str
    expires_at: str


@dataclass(frozen=True)
class Refusal:
    """Why a call did not run. `message` is written for a model, and `response` is a person's text for the result."""

    code: str
    message: str
    response: str | None = None
    request: HeldRequest | None = None
    ran: Literal[False] = False


@dataclass(frozen=True)
class Ran(Generic[Value]):
    """A call that ran with `arguments`, which are the approver's if `edited`. The receipt has been verified."""

    value: Value
    arguments: Arguments
    by: Literal["mandate", "approval"]
    edited: bool
    receipt: str
    ran: Literal[True] = True


class SaysoError(Exception):
    """A failure with a stable `code`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class NotExecutedError(SaysoError):
    """A guarded function did not run."""

    def __init__(
        self, code: str, message: str, response: str | None = None, request: HeldRequest | None = None
    ) -> None:
        super().__init__(code, message)
        self.response = response
        self.request = request


def refusal_for(error: SaysoError) -> Refusal:
    return Refusal(error.code, f"Action NOT executed: {error.message} ({error.code})")
