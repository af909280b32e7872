"""Judges the tool calls of LangChain's agents and LangGraph's graphs."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict
from typing import Any

from langchain.agents.middleware import AgentMiddleware
from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.prebuilt.tool_node import ToolCallRequest, ToolNode
from langgraph.types import Command, interrupt

from ._asker import CallOptions
from ._client import Sayso
from ._permit import Permit
from ._results import Refusal

__all__ = ["SaysoMiddleware", "sayso_tool_node"]

Result = ToolMessage | Command[Any]


class SaysoMiddleware(AgentMiddleware):
    """Judges every tool call of `create_agent`. List it last, so that no other middleware changes a judged call.

    With `pause`, a held call pauses the graph, which needs a checkpointer and a `thread_id`.
    """

    def __init__(self, sayso: Sayso, *, pause: bool = False, hold_seconds: float | None = None) -> None:
        super().__init__()
        self._asker = sayso._asker
        self._pause = pause
        self._options = CallOptions(hold_seconds=0 if pause and hold_seconds is None else hold_seconds)

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]) -> Result:
        call = request.tool_call
        ruling = self._asker.ask(call["name"], call["args"], self._options)
        if isinstance(ruling, Refusal):
            return self._in_place_of_result(call, ruling)
        with ruling.running():
            return _reported(handler(request.override(tool_call={**call, "args": ruling.arguments})), call, ruling)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        call = request.tool_call
        ruling = await self._asker.ask_async(call["name"], call["args"], self._options)
        if isinstance(ruling, Refusal):
            return self._in_place_of_result(call, ruling)
        with ruling.running():
            result = await handler(request.override(tool_call={**call, "args": ruling.arguments}))
            return _reported(result, call, ruling)

    def _in_place_of_result(self, call: ToolCall, refusal: Refusal) -> ToolMessage:
        # The service has just said "pending", so whatever the graph was resumed with, it pauses again.
        while self._pause and refusal.code == "pending" and refusal.request:
            held = {"tool_call_id": call["id"], "name": call["name"], "args": call["args"]}
            interrupt({"type": "sayso_hold", **held, "request": asdict(refusal.request)})
        # As in LangChain's own "respond", the person's text stands for a result.
        content, status = (refusal.message, "error") if refusal.response is None else (refusal.response, "success")
        return ToolMessage(content, tool_call_id=call["id"], name=call["name"], status=status)


def _reported(result: Result, call: ToolCall, permit: Permit) -> Result:
    update = result.update if isinstance(result, Command) else [result]
    for message in update.get("messages", []) if isinstance(update, dict) else update or []:
        if not isinstance(message, ToolMessage) or message.tool_call_id != call["id"]:
            continue
        permit.failed = message.status == "error"
        if permit.edited and isinstance(message.content, str):
            message.content = f"{permit.edit_notice()}\n\n{message.content}"
        elif permit.edited:
            message.content = [{"type": "text", "text": permit.edit_notice()}, *message.content]
    return result


def sayso_tool_node(
    sayso: Sayso, tools: Sequence[BaseTool | Callable[..., Any]], *, hold_seconds: float | None = None, **options: Any
) -> ToolNode:
    """LangGraph's `ToolNode`, with every call judged. It never pauses, since resuming would repeat its other calls."""
    judge = SaysoMiddleware(sayso, hold_seconds=hold_seconds)
    return ToolNode(tools, wrap_tool_call=judge.wrap_tool_call, awrap_tool_call=judge.awrap_tool_call, **options)
