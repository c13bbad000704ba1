"""What holds for every task, whatever the seed."""

import json
import pickle
import textwrap
from importlib import import_module

import numpy as np
import pytest

from mlcourse.activations import elu
from mlcourse.exercises.bans import WriteItYourself, banned, functions_named
from mlcourse.exercises.catalogue import ASSIGNMENTS, find_task, get_assignment
from mlcourse.exercises.checking import examine_source
from mlcourse.exercises.running import Outcome, run
from mlcourse.exercises.verdict import Examiner

TASKS = [task for name in ASSIGNMENTS for task in get_assignment(name).tasks]
SEEDS = (0, 1, 2, 2**40 + 3)
every_task = pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)


def test_no_two_tasks_share_a_name():
    assert len({task.name for task in TASKS}) == len(TASKS)


@every_task
def test_the_printed_solution_passes_by_itself_with_the_shortcuts_off(task):
    for seed in SEEDS:
        verdict = examine_source(task.solution, *find_task(task.name), seed)
        assert verdict, verdict.text


@every_task
def test_the_stub_is_not_attempted(task):
    for seed in SEEDS:
        assert examine_source(task.stub, *find_task(task.name), seed).status == "not attempted"


@every_task
def test_each_known_mistake_gets_its_own_diagnosis(task):
    assert len({mistake.advice for mistake in task.mistakes}) == len(task.mistakes) >= 2
    for seed in SEEDS:
        examiner = Examiner(task, seed)
        for mistake in task.mistakes:
            verdict = examiner.verdict(run(mistake.function, examiner.calls))
            assert (bool(verdict), verdict.mistake) == (False, mistake.advice), verdict.text


@every_task
def test_inputs_can_be_sent_to_a_grader_and_results_come_back_as_json(task):
    examiner = Examiner(task, 5)
    outcomes = run(task.reference, pickle.loads(pickle.dumps(examiner.calls)))
    sent = json.loads(json.dumps([vars(outcome) for outcome in outcomes]))
    assert examiner.verdict([Outcome(**outcome) for outcome in sent])


@every_task
def test_replaying_the_public_results_earns_nothing_under_another_seed(task):
    public, private = Examiner(task, 0), Examiner(task, 77)
    takes_input = any(public.calls)
    assert bool(private.verdict(run(task.reference, public.calls))) != takes_input


@every_task
def test_nonsense_fails_with_a_message_and_never_breaks_the_judge(task):
    examiner = Examiner(task)

    def filled(value, number):
        if isinstance(value, tuple | list):
            return [filled(part, number) for part in value]
        return np.full(np.shape(value), number).tolist()

    answers = [[value] * len(examiner.calls) for value in (None, "no", [], [[1], [1, 2]], [None])]
    answers += [[filled(e, number) for e in examiner.expected] for number in (np.nan, 0, 1e308)]
    for values in answers:
        assert not examiner.verdict([Outcome(value) for value in values]), values[0]


@every_task
def test_its_forbidden_names_exist_and_are_switched_off(task):
    import_module("sklearn.linear_model")  # a mixin stands for the models that are loaded
    with banned(task.forbidden):
        for name in task.forbidden:
            assert functions_named(name), name
            for function in functions_named(name):
                with pytest.raises(WriteItYourself):
                    function()


@every_task
def test_it_has_hints_a_docstring_and_code_that_fits_the_page(task):
    assert len(task.hints) >= 2
    assert task.reference.__doc__
    assert max(map(len, f"{task.stub}\n{task.solution}".splitlines())) <= 82


@every_task
def test_its_solution_leaves_its_arguments_alone(task):
    assert not any(outcome.changed for outcome in run(task.reference, Examiner(task).calls))


def test_a_ban_spares_what_a_class_has_borrowed(monkeypatch):
    monkeypatch.setattr(type(elu), "borrowed", textwrap.dedent, raising=False)
    with banned(["activations.elu"]):
        assert textwrap.dedent(" a") == "a"
        with pytest.raises(WriteItYourself):
            elu(1.0)
