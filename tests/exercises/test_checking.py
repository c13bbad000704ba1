"""What a student is told, for answers written as a student would write them."""

import numpy as np
import pytest

from mlcourse import losses
from mlcourse.exercises import Case, check, ready, task
from mlcourse.exercises.catalogue import Assignment, find_task
from mlcourse.exercises.checking import examine, examine_source
from mlcourse.validation import Array

HEAD = "def mean_hinge_loss(w, b, X, y):\n    m = y * (X @ w + b)\n    "
RIGHT = "np.maximum(0, 1 - m).mean()"


def told(body, before=""):
    return examine_source(f"{before}{HEAD}{body}", *find_task("mean_hinge_loss"))


@pytest.mark.parametrize("wrap", ["float", "np.float32", "np.array", "np.longdouble"])
def test_a_result_is_judged_by_its_value_not_its_type(wrap):
    assert told(f"return {wrap}({RIGHT})")


def test_a_failure_shows_the_smallest_input_with_both_values():
    assert told("return np.maximum(0, 1 - m).sum()").text.splitlines()[1:] == [
        "You summed over the examples; this loss is a mean.",
        "",
        "The smallest input that shows it:",
        "    w = np.array([1.])",
        "    b = 1.0",
        "    X = np.array([[0.],",
        "                  [2.]])",
        "    y = np.array([ 1, -1])",
        "Expected: 2.0",
        "Returned: 4.0",
    ]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (f"print({RIGHT})", "The result is None. Is a `return` missing?"),
        (f"print({RIGHT})", "It printed:\n    1.0"),
        ("return np.maximum(0, 1 - m)", "should be one number, but is an array of shape (1,)"),
        ("return np.log(0 * m[0])", "NaN or inf"),
        ("return {'loss': 1}", "It returned a dict"),
        ("return '1.0'", "holds something else"),
        ("return np.zeros(2_000_000)", "over 1,000,000 numbers"),
        ("import itertools; return itertools.count()", "over 1,000,000 numbers"),
        ("return np.max(0, 1 - m)", "line 3: return np.max(0, 1 - m)"),
        ("return margins", "NameError: name 'margins' is not defined"),
        ("return mean_hinge_loss(w, b, X, y)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("return (1 - m", "line 3: return (1 - m"),
        ("raise NotImplementedError", "Delete the line `raise NotImplementedError`"),
        (f"raise {RIGHT}", "Write `return` in place of `raise`"),
        ("return np.max(0, 1 - m)", "use np.maximum or np.minimum"),
        ("return max(0, 1 - m)[0] if len(m) > 1 else float(np.maximum(0, 1 - m)[0])", "one value"),
        ("return np.maximun(0, 1 - m)", "Did you mean maximum?"),
        ("margins = m; return margin", "Did you mean margins?"),
        ("return exp(m)", "Did you mean np.exp?"),
        ("return math.fsum(m)", "Put `import math` above"),
        ("return total", "Give total a value"),
        ("import nunpy", "NumPy is all that a task needs"),
        ("return 1 - list(m)", "A Python list is not an array"),
        ("y -= 0.5", "integers cannot hold fractions"),
        ("return np.maximum(0, 1 - y * (w @ X + b)).mean()", "w is (1,), X is (2, 1)"),
        ("return m.mean", "Call it, as in mean(...)"),
        (f"return round({RIGHT}, 2)", "You rounded the result"),
        ("pass\nreturn m", "line 4: return m\nIndent this line"),
    ],
)
def test_each_slip_is_named(body, said):
    verdict = told(body)
    assert not verdict
    assert " ".join(said.split()) in " ".join(verdict.text.split())


@pytest.mark.parametrize("parameters", ["X, y, w, b", "w, X, y", "w, b, X, y, alpha"])
def test_changed_parameters_are_named(parameters):
    code = f"{HEAD}return {RIGHT}".replace("w, b, X, y", parameters)
    text = examine_source(code, *find_task("mean_hinge_loss")).text
    assert "Keep them as they were: (w, b, X, y)" in text


def test_renamed_and_optional_parameters_are_not_blamed():
    code = "def mean_hinge_loss(weights, b, X, labels, spare=0): return -1"
    assert "parameters" not in examine_source(code, *find_task("mean_hinge_loss")).text


def test_an_array_left_by_another_cell_is_named_even_in_a_helper():
    before = "margins = mean = np.ones(3)\ndef helper(): return margins.mean()\n"
    assert "reads margins from outside" in told("return helper()", before).text


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("perceptron_pass", "return w, b, updates", "return w, updates, b"),
        ("line_with_clearance", "np.array([3, 4]), -10", "-6.5, [2, 3]"),
    ],
)
def test_right_values_in_the_wrong_order_are_named(name, right, wrong):
    assignment, asked = find_task(name)
    verdict = examine_source(asked.solution.replace(right, wrong), assignment, asked)
    assert not verdict
    assert "in the wrong order" in verdict.text


def test_an_edit_that_misses_the_bug_is_not_called_unattempted():
    assignment, asked = find_task("mean_logistic_loss")
    text = examine_source(asked.stub.replace("log(1 + ", "log1p("), assignment, asked).text
    assert text.startswith("✗ mean_logistic_loss is still wrong.\nYou have changed the code")
    assert "not attempted" in examine_source(f"{asked.stub}  # hm", assignment, asked).text


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        ("line_with_clearance", "np.array([3, 4]), -10", "[-2, -3], 6.5", "Change the signs"),
        ("in_exactly_one", "[[1, -1], [-1, 1]]", "[[1, 0], [0, 1]]", "in both, the output"),
        ("in_exactly_one", "np.array([[1], [1]])", "np.ones(2)", "result[0][3] should be a 2-D"),
    ],
)
def test_weights_unlike_any_known_mistake_are_still_explained(name, right, wrong, said):
    assignment, asked = find_task(name)
    assert said in examine_source(asked.solution.replace(right, wrong), assignment, asked).text


def test_a_renamed_function_is_asked_to_keep_its_name():
    verdict = examine_source("def loss(): pass", *find_task("mean_hinge_loss"))
    assert "no function called mean_hinge_loss" in verdict.text


def test_changing_the_arguments_does_not_spoil_the_feedback():
    assert "w = np.array([1.])" in told("w += 5; return -1").text


@pytest.mark.parametrize(
    "alias",
    [
        "from mlcourse.losses import hinge as mine",
        "from mlcourse import losses; mine = losses.get_loss('hinge').__call__",
        "from mlcourse.losses import squared_hinge; mine = lambda m: squared_hinge(m) ** 0.5",
    ],
)
def test_a_shortcut_is_stopped_through_any_alias_and_only_during_the_check(alias):
    verdict = told("return mine(m).mean()", before=f"{alias}\n")
    assert "Write this one yourself: mlcourse.losses.hinge" in verdict.text
    assert losses.hinge(0) == 1


def test_the_solution_itself_is_a_shortcut():
    before = "from mlcourse.exercises.tasks.losses import mean_hinge_loss as theirs\n"
    assert "Write this one yourself" in told("return theirs(w, b, X, y)", before).text


def test_an_interrupt_ends_the_check_and_lifts_the_ban():
    with pytest.raises(KeyboardInterrupt):
        told("raise KeyboardInterrupt")
    assert losses.hinge(0) == 1


def numbers(rng):
    return [Case(x) for x in (0.0, *rng.normal(size=7))]


@task(title="", statement="", inputs=numbers, hints=[])
def positive(x: float) -> bool:
    """Whether x is above 0."""
    return x > 0


def any_subgradient(case, slope):
    (x,) = case.arguments
    return None if slope == (x > 0) or (x == 0 and 0 <= slope <= 1) else "No slope there."


@task(title="", statement="", inputs=numbers, hints=[], judge=any_subgradient)
def relu_slope(
    x: float,
) -> Array:
    """A subgradient of max(0, x)."""
    # Any of [0, 1] would do at the kink.
    slope: Array = np.array(1.0 * positive(x))
    return slope


TOY = Assignment("toy", [positive, relu_slope])


def test_numpy_booleans_pass_and_the_boundary_case_is_caught():
    assert examine(lambda x: np.True_ if x > 0 else np.False_, TOY, positive)
    assert "x = 0.0\nExpected: False" in examine(lambda x: x >= 0, TOY, positive).text


def test_a_judge_accepts_any_valid_answer_and_keeps_the_references_to_itself():
    assert examine(lambda x: 0.3 if x == 0 else x > 0, TOY, relu_slope)
    text = examine(lambda x: 2 if x == 0 else x > 0, TOY, relu_slope).text
    assert "No slope there." in text
    assert "Expected" not in text


def test_a_bug_is_not_charged_again_and_the_students_function_is_put_back():
    notebook = {}
    exec("def positive(x): return x < 0\ndef relu_slope(x): return 1.0 * positive(x)", notebook)
    assert not examine(notebook["positive"], TOY, positive)
    assert examine(notebook["relu_slope"], TOY, relu_slope)
    assert notebook["positive"](-1)


def test_a_solution_is_shown_without_annotations_and_with_its_comments():
    assert relu_slope.solution.splitlines() == [
        "def relu_slope(x):",
        '    """A subgradient of max(0, x)."""',
        "    # Any of [0, 1] would do at the kink.",
        "    slope = np.array(1.0 * positive(x))",
        "    return slope",
    ]


def test_check_finds_the_task_by_name_and_prints(capsys):
    notebook = {"np": np}
    exec("mean_hinge_loss = lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w + b)).mean()", notebook)
    assert check(notebook["mean_hinge_loss"])
    assert capsys.readouterr().out.startswith("✓ mean_hinge_loss is right")
    assert ready(notebook["mean_hinge_loss"])


def test_checking_the_same_failure_twice_suggests_running_the_cell(capsys):
    notebook, reminded = {}, []
    for cell in (f"{HEAD}return -1", "", f"{HEAD}return -1"):
        exec(cell, notebook)
        check(notebook["mean_hinge_loss"])
        reminded.append("run the function's cell" in capsys.readouterr().out)
    assert reminded == [False, True, False]


def test_a_cell_waits_for_the_earlier_answers_that_its_function_calls(capsys):
    notebook = {"np": np}
    exec(find_task("mean_hinge_loss")[1].stub, notebook)
    exec(find_task("hinge_subgradient")[1].stub, notebook)
    exec(find_task("classify_by_descent")[1].solution, notebook)
    assert not ready(notebook["classify_by_descent"])
    assert capsys.readouterr().out.endswith("First finish: hinge_subgradient.\n")
    exec(find_task("hinge_subgradient")[1].solution, notebook)
    assert ready(notebook["classify_by_descent"])


def test_an_interrupt_shows_the_students_line_and_still_stops_the_notebook(capsys):
    def mean_hinge_loss(w, b, X, y):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(mean_hinge_loss)
    assert ": raise KeyboardInterrupt\nIf a loop never ends" in capsys.readouterr().out


def test_check_explains_a_wrong_call():
    def mean_hinge(): ...

    with pytest.raises(ValueError, match="Did you mean mean_hinge_loss"):
        check(mean_hinge)
    with pytest.raises(TypeError, match="no brackets"):
        check(0.5)


def test_overwriting_an_argument_passes_with_advice_that_names_it():
    verdict = told(f"X *= 2; w[:] = 7; return {RIGHT}")
    assert verdict
    text = " ".join(verdict.text.split())
    assert "changes its caller's w and X. That costs no points" in text
    assert "w = w.copy()" in text


@pytest.mark.parametrize("change", ["weights[0] *= 0", "weights.pop()", "weights[-1] = None"])
def test_a_change_inside_a_list_needs_a_deep_copy(change):
    assignment, asked = find_task("count_dead_units")
    code = asked.solution.replace("return", f"{change}\n    return")
    verdict = examine_source(code, assignment, asked)
    assert verdict
    assert "weights = copy.deepcopy(weights)" in " ".join(verdict.text.split())


@pytest.mark.parametrize("body", ["w = w + 1", "b += 1", "w = w.copy(); w += 1", "w += 0"])
def test_leaving_the_callers_values_alone_gets_no_advice(body):
    assert "\n" not in told(f"{body}; return {RIGHT}").text


def test_a_task_that_asks_for_a_change_in_place_advises_only_on_other_arguments():
    def pairs(rng):
        yield Case(np.array([1.0, np.nan]), np.array([2.0, np.nan]))

    @task(title="", statement="Add `step` to `w` in place.", inputs=pairs, hints=[])
    def nudge(w, step):
        w += step
        return w

    toy = Assignment("toy", [nudge])
    assert examine(lambda w, step: np.add(w, step, out=w), toy, nudge).text == "✓ nudge is right."
    assert "caller's step." in examine(lambda w, step: np.add(w, step, out=step), toy, nudge).text


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("perceptron_pass", {"w = w +": "w +="}),
        ("soft_cross_entropy", {"S = S -": "S -="}),
        ("classify_by_descent", {"X, X_new = (X - mean) / std,": "X -= mean; X /= std; X_new ="}),
        (
            "adam_step",
            {"m = 0.9 * m +": "m *= 0.9; m +=", "v = 0.999 * v +": "v *= 0.999; v +="},
        ),
    ],
)
def test_the_usual_answers_that_work_in_place_lose_nothing(name, edits):
    assignment, asked = find_task(name)
    code = asked.solution
    for old, new in edits.items():
        code = code.replace(old, new)
    verdict = examine_source(code, assignment, asked)
    assert verdict, verdict.text
    assert "changes its caller's" in verdict.text


def test_an_answer_with_no_signature_is_still_judged():
    assert examine(max, TOY, positive).status == "error"
