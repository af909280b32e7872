"""Judges the function tools of the OpenAI Agents SDK."""

import copy
import inspect
import json
import time
from collections.abc import Iterable
from typing import Any

from agents import (
    FunctionTool,
    RunContextWrapper,
    RunState,
    Tool,
    ToolOutputFileContent,
    ToolOutputImage,
    ToolOutputText,
)
from agents.tool_context import ToolContext

from ._asker import CallOptions
from ._client import Sayso
from ._permit import Permit
from ._results import Refusal

__all__ = ["approve_answered", "sayso_tools"]

KEPT_SECONDS = 60
# The SDK catches a tool's exception, and gives this in its place.
FAILURE = "An error occurred while "
CONTENT = (ToolOutputText, ToolOutputImage, ToolOutputFileContent)


def _parse(text: str | None) -> object:
    try:
        return json.loads(text or "{}")
    except (ValueError, RecursionError):
        return None


def _with_notice(notice: str, output: object) -> object:
    parts = output if isinstance(output, list) else [output]
    if parts and all(isinstance(part, CONTENT) for part in parts):
        return [ToolOutputText(text=notice), *parts]
    return f"{notice}\n\n{output}"


class _JudgedTool:
    """The SDK asks whether a call needs approval, and then runs it. Sayso's one ruling is kept between the two."""

    def __init__(self, sayso: Sayso, tool: FunctionTool, hold_seconds: float | None) -> None:
        self.tool = tool
        self._asker = sayso._asker
        self._hold_seconds = hold_seconds
        self._kept: dict[tuple[str, str], tuple[float, Permit | Refusal]] = {}

    async def needs_approval(self, context: RunContextWrapper[Any], arguments: dict[str, Any], call_id: str) -> bool:
        # The SDK asks again on resuming, and heeds the program's answer only after a yes.
        if context.is_tool_approved(self.tool.name, call_id) is not None:
            return True
        own = self.tool.needs_approval
        wanted: object = own(context, arguments, call_id) if callable(own) else own
        return bool(await wanted if inspect.isawaitable(wanted) else wanted) or await self.is_held(call_id, arguments)

    async def is_held(self, call_id: str, arguments: object) -> bool:
        ruling = self._take(call_id, arguments) or await self._ask(arguments, self._hold_seconds or 0)
        if isinstance(ruling, Refusal) and ruling.code == "pending":
            return True
        self._kept[call_id, json.dumps(arguments)] = (time.monotonic(), ruling)
        return False

    async def __call__(self, context: ToolContext[Any], text: str) -> Any:
        arguments = _parse(text)
        ruling = self._take(context.tool_call_id, arguments) or await self._ask(arguments, self._hold_seconds)
        if isinstance(ruling, Refusal):
            return ruling.message if ruling.response is None else ruling.response
        context.tool_arguments = json.dumps(ruling.arguments)
        with ruling.running():
            output = await self.tool.on_invoke_tool(context, context.tool_arguments)
            ruling.failed = isinstance(output, str) and output.startswith(FAILURE)
        return _with_notice(ruling.edit_notice(), output) if ruling.edited else output

    async def _ask(self, arguments: object, hold_seconds: float | None) -> Permit | Refusal:
        return await self._asker.ask_async(self.tool.name, arguments, CallOptions(hold_seconds=hold_seconds))

    def _take(self, call_id: str, arguments: object) -> Permit | Refusal | None:
        """An old ruling is dropped, since a freeze or a new mandate may have come after it."""
        for key, (since, ruling) in list(self._kept.items()):
            dropped = self._kept.pop(key, None) if time.monotonic() - since > KEPT_SECONDS else None
            if dropped and isinstance(ruling, Permit):
                ruling.give_back()
        return self._kept.pop((call_id, json.dumps(arguments)), (0, None))[1]


def sayso_tools(
    sayso: Sayso, tools: Iterable[Tool], *, pause: bool = True, hold_seconds: float | None = None
) -> list[Tool]:
    """Copies of function tools, with every call judged. With `pause`, a held call interrupts the run."""

    def judged(tool: Tool) -> FunctionTool:
        if not isinstance(tool, FunctionTool):
            raise TypeError(f"Sayso can judge only function tools, and {tool.name} is not one.")
        guarded = copy.copy(tool)
        guarded.on_invoke_tool = judge = _JudgedTool(sayso, tool, hold_seconds)
        if pause:
            guarded.needs_approval = judge.needs_approval
        return guarded

    return [judged(tool) for tool in tools]


async def approve_answered(state: RunState[Any, Any]) -> None:
    """Releases each interrupted call that has been answered in Sayso, in whatever way. Run the state straight after."""
    for item in state.get_interruptions():
        tools = [tool for tool in item.agent.tools if isinstance(tool, FunctionTool) and tool.name == item.name]
        judge = tools[0].on_invoke_tool if tools else None
        # An approval that the tool itself asks for is the program's to give.
        if not isinstance(judge, _JudgedTool) or judge.tool.needs_approval or not item.call_id:
            continue
        if not await judge.is_held(item.call_id, _parse(item.arguments)):
            state.approve(item)
