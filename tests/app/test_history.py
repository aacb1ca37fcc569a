"""Undo and Redo, against two plain stacks of whole texts."""

from hypothesis import given
from hypothesis import strategies as st

from builder.app.history import History, Snapshot, Step
from builder.model import input_bounds

TEXTS = st.text("ab\n é", max_size=8).map(lambda text: Snapshot(text, text, text[::-1]))


@given(st.lists(st.one_of(TEXTS, st.sampled_from(["undo", "redo"])), max_size=30))
def test_any_run_of_changes_undoes_and_redoes(acts):
    history, now, stacks = History(), Snapshot(), {"undo": [], "redo": []}
    for act in acts:
        if isinstance(act, Snapshot):
            history = history.after(act, step=Step("", "a change"))
            stacks, now = {"undo": [*stacks["undo"], now], "redo": []}, act
        elif stacks[act]:
            history = history.after_taking(act, history.snapshot(history.next_step(act).to), "")
            stacks["redo" if act == "undo" else "undo"].append(now)
            now = stacks[act].pop()
        else:
            assert history.next_step(act) is None
        history = History.model_validate_json(history.model_dump_json())
        assert history.now == now


def test_the_oldest_steps_are_forgotten():
    history = History()
    for number in range(input_bounds.HISTORY_CHANGES + 20):
        history = history.after(Snapshot(text=str(number)), step=Step("", "a change"))
    assert len(history.undo) == input_bounds.HISTORY_CHANGES
    assert history.snapshot(history.undo[-1].to).text == "19"
