import asyncio
import json

import pytest
from agents import (
    Agent,
    Model,
    ModelResponse,
    Runner,
    RunState,
    Usage,
    WebSearchTool,
    function_tool,
    set_tracing_disabled,
)
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

from sayso.openai_agents import approve_answered, sayso_tools

set_tracing_disabled(True)


class ScriptedModel(Model):
    def __init__(self, amounts):
        self.amounts = amounts

    async def get_response(self, *, input, **_options):
        self.told = {item["call_id"]: item["output"] for item in input if item.get("type") == "function_call_output"}
        done = ResponseOutputText(type="output_text", text="Done.", annotations=[])
        calls = [
            ResponseFunctionToolCall(
                type="function_call", call_id=f"{each}", name="refund", arguments=f'{{"amount":{each}}}'
            )
            for each in self.amounts
        ]
        end = [ResponseOutputMessage(id="1", type="message", role="assistant", status="completed", content=[done])]
        return ModelResponse(end if self.told else calls, Usage(), None)

    def stream_response(self, **_options):
        raise NotImplementedError


def shop(sayso, amounts, paid, needs_approval=False, **options):
    @function_tool(needs_approval=needs_approval)
    def refund(amount: int):
        paid.append(amount + 0 // amount)
        return f"Paid {amount}."

    return Agent("Shop", model=ScriptedModel(amounts), tools=sayso_tools(sayso, [refund], **options))


def run(agent, start="Go"):
    return asyncio.run(Runner.run(agent, start))


def test_a_run_is_interrupted_until_answered_and_the_model_hears_each_answer(sayso, owner):
    paid = []

    async def resume(result):
        """With a new agent, as in another process."""
        agent = shop(sayso, [], paid)
        state = await RunState.from_string(agent, result.to_state().to_string())
        await approve_answered(state)
        return await Runner.run(agent, state), agent.model

    result = run(shop(sayso, [1, 100, 200, 300, 400], paid))
    assert (len(result.interruptions), paid) == (4, [1])
    held = {each["call"]["arguments"]["amount"]: each["id"] for each in owner.do("pending", owner.agent["id"])}
    owner.answer(held[100])
    owner.answer(held[200], "edit", '{"amount": 20}')
    owner.answer(held[300], "deny", "Too much")
    result, _ = asyncio.run(resume(result))
    assert [json.loads(item.arguments) for item in result.interruptions] == [{"amount": 400}]
    owner.answer(held[400], "respond", "Paid by hand.")
    result, model = asyncio.run(resume(result))

    assert (result.final_output, sorted(paid)) == ("Done.", [1, 20, 100])
    assert model.told["100"] == "Paid 100."
    assert model.told["200"].endswith('in place of yours: {"amount": 20}\n\nPaid 20.')
    assert "Too much" in model.told["300"]
    assert model.told["400"] == "Paid by hand."


@pytest.mark.parametrize("pause", [True, False])
def test_each_call_is_decided_once(sayso, owner, pause):
    for amount in (1, 0):
        run(shop(sayso, [amount], [], pause=pause))
    sayso.close()
    assert owner.outcomes() == ["ok", "error"]


def test_law_4_the_sdks_own_approval_runs_nothing(sayso):
    paid = []
    agent = shop(sayso, [100], paid, hold_seconds=0)
    result = run(agent)
    state = result.to_state()
    state.approve(result.interruptions[0])
    run(agent, state)
    assert (paid, agent.model.told["100"][:28]) == ([], "Action NOT executed: waiting")


def test_a_tools_own_approval_is_left_to_the_program(sayso, owner):
    agent = shop(sayso, [1], [], needs_approval=True)
    state = run(agent).to_state()
    asyncio.run(approve_answered(state))
    assert (len(run(agent, state).interruptions), owner.outcomes()) == (1, [])


def test_a_tool_that_cannot_be_judged_is_refused(sayso):
    with pytest.raises(TypeError, match="only function tools"):
        sayso_tools(sayso, [WebSearchTool()])
