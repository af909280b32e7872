"""Turns a function's parameters into a call's arguments, and back."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any

from ._asker import Asker, CallOptions
from ._permit import Permit
from ._results import Arguments, NotExecutedError, Refusal, SaysoError, refusal_for


class _Call:
    def __init__(self, bound: inspect.BoundArguments, unjudged: Collection[str]) -> None:
        bound.apply_defaults()
        self._signature = bound.signature
        parameters = bound.signature.parameters.values()
        self._rest = next((each.name for each in parameters if each.kind is each.VAR_KEYWORD), None)
        self._named = [each for each in parameters if each.name != self._rest and each.name not in unjudged]
        self._kept = {name: value for name, value in bound.arguments.items() if name in unjudged}
        extra = {} if self._rest is None or self._rest in unjudged else bound.arguments[self._rest]
        # A positional-only parameter can share its name with a keyword, which would then hide it from the mandate.
        if any(each.name in extra for each in self._named):
            raise TypeError("A keyword has the name of a positional parameter.")
        self.arguments: Arguments = {**{each.name: bound.arguments[each.name] for each in self._named}, **extra}

    def permitted(self, ruling: Permit | Refusal) -> tuple[Permit, inspect.BoundArguments]:
        if isinstance(ruling, Permit):
            if bound := self._bind(ruling.arguments):
                return ruling, bound
            ruling.give_back()
            ruling = refusal_for(
                SaysoError("invalid_call", "The approved edit does not fit the function's parameters.")
            )
        raise NotExecutedError(ruling.code, ruling.message, ruling.response, ruling.request)

    def _bind(self, judged: Arguments) -> inspect.BoundArguments | None:
        extra = dict(judged)
        named = {each.name: extra.pop(each.name, each.default) for each in self._named}
        takes_extra = self._rest is not None and self._rest not in self._kept and not extra.keys() & self._kept.keys()
        if any(value is inspect.Parameter.empty for value in named.values()) or (extra and not takes_extra):
            return None
        bound = self._signature.bind_partial()
        bound.arguments.update({self._rest: extra} if self._rest else {}, **named)
        bound.arguments.update(self._kept)
        return bound


def guarded(
    asker: Asker, function: Callable[..., Any], tool: str, unjudged: Collection[str], options: CallOptions
) -> Callable[..., Any]:
    signature = inspect.signature(function)
    if inspect.isasyncgenfunction(function):
        raise TypeError("An async generator cannot be guarded. Use attempt_async inside it.")
    if unknown := set(unjudged) - signature.parameters.keys():
        raise TypeError(f"{tool} has no parameter {min(unknown)!r}.")
    left_out = {*unjudged, *(name for name in list(signature.parameters)[:1] if name in ("self", "cls"))}

    def run(*args: Any, **kwargs: Any) -> Any:
        call = _Call(signature.bind(*args, **kwargs), left_out)
        permit, bound = call.permitted(asker.ask(tool, call.arguments, options))
        with permit.running():
            return function(*bound.args, **bound.kwargs)

    async def run_async(*args: Any, **kwargs: Any) -> Any:
        call = _Call(signature.bind(*args, **kwargs), left_out)
        permit, bound = call.permitted(await asker.ask_async(tool, call.arguments, options))
        with permit.running():
            return await function(*bound.args, **bound.kwargs)

    return functools.wraps(function)(run_async if inspect.iscoroutinefunction(function) else run)
