import asyncio

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command

from sayso.langchain import SaysoMiddleware, sayso_tool_node

THREAD = {"configurable": {"thread_id": "1"}}


def asking_for(amounts):
    return AIMessage("", tool_calls=[{"id": f"{each}", "name": "refund", "args": {"amount": each}} for each in amounts])


class ScriptedModel(BaseChatModel):
    amounts: list
    told: dict = {}  # noqa: RUF012 (pydantic copies it)
    _llm_type = "scripted"

    def bind_tools(self, _tools, **_options):
        return self

    def _generate(self, messages, *_more, **_options):
        self.told = {
            each.tool_call_id: (each.status, each.content) for each in messages if isinstance(each, ToolMessage)
        }
        return ChatResult(
            generations=[ChatGeneration(message=AIMessage("Done.") if self.told else asking_for(self.amounts))]
        )


@pytest.fixture
def paid():
    return []


@pytest.fixture
def refund(paid):
    @tool
    def refund(amount: int):
        """Pays back."""
        paid.append(amount)
        return f"Paid {amount}."

    return refund


@pytest.fixture(params=["sync", "async"])
def invoke(request):
    if request.param == "sync":
        return lambda graph, start: graph.invoke(start, THREAD)
    return lambda graph, start: asyncio.run(graph.ainvoke(start, THREAD))


def test_a_graph_pauses_until_answered_and_the_model_hears_each_answer(sayso, owner, refund, paid, invoke):
    model = ScriptedModel(amounts=[1, 100, 200, 300, 400])
    middleware = [SaysoMiddleware(sayso, pause=True)]
    agent = create_agent(model, [refund], middleware=middleware, checkpointer=InMemorySaver())

    def held_in(state):
        return {each.value["args"]["amount"]: each.value["request"]["id"] for each in state["__interrupt__"]}

    held = held_in(invoke(agent, {"messages": ["Go"]}))
    assert (sorted(held), paid) == ([100, 200, 300, 400], [1])
    owner.answer(held[100])
    owner.answer(held[200], "edit", '{"amount": 20}')
    owner.answer(held[300], "deny", "Too much")
    assert held_in(invoke(agent, None)) == {400: held[400]}
    (still,) = invoke(agent, None)["__interrupt__"]
    assert held_in(invoke(agent, Command(resume={still.id: "approve"}))) == {400: held[400]}
    owner.answer(held[400], "respond", "Paid by hand.")
    assert invoke(agent, None)["messages"][-1].content == "Done."

    assert sorted(paid) == [1, 20, 100]
    assert model.told["100"] == ("success", "Paid 100.")
    assert model.told["200"][1].endswith('in place of yours: {"amount": 20}\n\nPaid 20.')
    assert (model.told["300"][0], "Too much" in model.told["300"][1]) == ("error", True)
    assert model.told["400"] == ("success", "Paid by hand.")


def test_a_tool_node_tells_the_model_of_a_hold_and_logs_a_failure(sayso, owner, refund, paid, invoke):
    node = sayso_tool_node(sayso, [refund], hold_seconds=0)
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools").compile()
    told = [invoke(graph, {"messages": [asking_for([amount])]})["messages"][-1] for amount in (1, 1.5, 100)]
    assert ([each.status for each in told], paid) == (["success", "error", "error"], [1])
    assert told[2].content.startswith("Action NOT executed: waiting")
    sayso.close()
    assert owner.outcomes() == ["ok", "error", "hold"]
