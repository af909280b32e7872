"""The public client."""

import os
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any, TypeVar, overload

from ._asker import Asker, CallOptions
from ._guard import guarded
from ._node import gate_command
from ._results import Arguments, HeldRequest, Ran, Refusal, SaysoError, Value

Function = TypeVar("Function", bound=Callable[..., Any])
Self = TypeVar("Self", bound="Sayso")
OnHold = Callable[[HeldRequest], object]


class Sayso:
    """Asks Sayso about calls. One client serves any number of threads and event loops.

    `server` is the name that a mandate matches, and `project` is what its `$project` means. `url`, `key`,
    `hold_seconds` and `run` default to SAYSO_URL, SAYSO_KEY, SAYSO_HOLD_MAX_S and SAYSO_RUN.
    """

    def __init__(
        self,
        server: str = "app",
        *,
        url: str | None = None,
        key: str | None = None,
        project: str | os.PathLike[str] = ".",
        hold_seconds: float | None = None,
        on_hold: OnHold | None = None,
        run: str | None = None,
    ) -> None:
        if server == "builtin":
            raise SaysoError("invalid_configuration", 'The server name "builtin" is reserved.')
        given = {name: value for name, value in (("SAYSO_URL", url), ("SAYSO_KEY", key)) if value is not None}
        surroundings = {"project": os.path.abspath(project), "home": os.path.expanduser("~")}
        self._asker = Asker(
            gate_command(),
            {**os.environ, **given},
            {"server": server, "surroundings": surroundings},
            CallOptions(hold_seconds=hold_seconds, on_hold=on_hold, run=run),
        )

    def attempt(
        self,
        tool: str,
        arguments: Mapping[str, Any],
        action: Callable[[Arguments], Value],
        *,
        hold_seconds: float | None = None,
        on_hold: OnHold | None = None,
        run: str | None = None,
        reason: str | None = None,
    ) -> Ran[Value] | Refusal:
        """Runs `action` if the call is allowed or approved. It must use only the arguments that it is given."""
        options = CallOptions(hold_seconds=hold_seconds, on_hold=on_hold, run=run, reason=reason)
        ruling = self._asker.ask(tool, arguments, options)
        if isinstance(ruling, Refusal):
            return ruling
        with ruling.running():
            return ruling.ran(action(ruling.arguments))

    async def attempt_async(
        self,
        tool: str,
        arguments: Mapping[str, Any],
        action: Callable[[Arguments], Awaitable[Value]],
        *,
        hold_seconds: float | None = None,
        on_hold: OnHold | None = None,
        run: str | None = None,
        reason: str | None = None,
    ) -> Ran[Value] | Refusal:
        """As `attempt`. Cancelling the task ends the wait, and leaves the request open."""
        options = CallOptions(hold_seconds=hold_seconds, on_hold=on_hold, run=run, reason=reason)
        ruling = await self._asker.ask_async(tool, arguments, options)
        if isinstance(ruling, Refusal):
            return ruling
        with ruling.running():
            return ruling.ran(await action(ruling.arguments))

    @overload
    def guard(self, function: Function, /) -> Function: ...

    @overload
    def guard(
        self, tool: str | None = None, /, *, unjudged: Collection[str] = (), hold_seconds: float | None = None
    ) -> Callable[[Function], Function]: ...

    def guard(
        self,
        target: Callable[..., Any] | str | None = None,
        /,
        *,
        unjudged: Collection[str] = (),
        hold_seconds: float | None = None,
    ) -> Callable[..., Any]:
        """Decorates a function, sync or async, which then gives its own result or raises `NotExecutedError`.

        The mandate sees the function's name and its parameters, except `self` and those named in `unjudged`.
        """

        def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
            tool = target if isinstance(target, str) else function.__name__
            return guarded(self._asker, function, tool, unjudged, CallOptions(hold_seconds=hold_seconds))

        return decorate(target) if callable(target) else decorate

    def close(self) -> None:
        """Sends the last outcomes and ends the gate. It is also done when the program exits."""
        self._asker.close()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
