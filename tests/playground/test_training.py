"""Steering the network while it trains."""

import numpy as np
import pytest

from mlcourse import datasets
from mlcourse.activations import ACTIVATIONS
from mlcourse.figures.playground import LiveNetwork, playground
from mlcourse.figures.playground.network import MarginLoss
from mlcourse.figures.playground.run import MOST_CURVE_POINTS
from mlcourse.losses import LOSSES
from mlcourse.scenes.timeline import MOST_CHANGES


def test_every_loss_and_activation_of_the_course_is_on_offer():
    controls = playground().controls
    assert set(controls["loss"].options) == set(LOSSES)
    assert set(controls["activation"].options) == {*ACTIVATIONS, "maxout"}


@pytest.mark.parametrize("name", LOSSES)
def test_a_margin_loss_has_the_gradient_that_differences_give(name):
    Z, y, loss = np.array([[0.3], [-1.4], [2.0]]), np.array([1.0, 1.0, -1.0]), MarginLoss(name)
    nudges = 1e-6 * np.eye(3)[:, :, None]
    slopes = [(loss.forward(Z + h, y) - loss.forward(Z - h, y)) / 2e-6 for h in nudges]
    assert loss.backward(Z, y).ravel() == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize(("penalty", "slope"), [("l1", np.sign), ("l2", lambda w: w)])
def test_a_penalty_moves_the_weights_by_its_slope_and_spares_the_biases(penalty, slope):
    model = LiveNetwork(*datasets.make_xor(8), [3], "tanh")
    model.tune(loss="zero_one", rate=0.1, batch=8, penalty=penalty, strength=0.5)
    W, b = model.network.weights[0].copy(), model.network.biases[0].copy()
    model.train(1)
    assert model.network.weights[0] == pytest.approx(W - 0.05 * slope(W))
    assert model.network.biases[0] == pytest.approx(b)


def test_step_units_pass_no_gradient_so_the_hidden_layers_never_move(visit):
    visitor = visit("v=1&activation=step")
    before = visitor.weights
    after = visitor.train(5).weights
    assert after[:4] == before[:4]
    assert after[4:] != before[4:]


@pytest.mark.parametrize(
    "change",
    [{"rate": 1}, {"batch": 50}, {"activation": "relu"}, {"loss": "hinge"}, {"optimizer": "adam"}]
    + [{"penalty": name} for name in ("l1", "l2")],
    ids=str,
)
def test_a_change_keeps_the_weights_and_bends_the_run_from_there(visit, change):
    steered, plain = visit().train(6), visit().train(6)
    assert steered.change(**change).weights == plain.weights
    assert steered.state["epoch"] == 6
    assert steered.train(2).weights != plain.train(2).weights


def test_a_change_undone_before_the_next_epoch_leaves_no_trace(visit):
    steered, plain = (visit("v=1&optimizer=adam").train(3) for _ in range(2))
    steered.change(optimizer="sgd").change(optimizer="adam")
    assert steered.state["history"] == []
    assert steered.train(3).weights == plain.train(3).weights


@pytest.mark.parametrize(
    "change",
    [{"seed": 1}, {"layers": [3]}, {"features": ["x1"]}, {"activation": "maxout"}],
    ids=str,
)
def test_a_new_network_starts_at_epoch_0_even_if_a_step_was_on_its_way(visit, change):
    visitor = visit().train(4).change(rate=0.1).change(epoch=5, **change)
    assert (visitor.state["epoch"], visitor.state["history"]) == (0, [])


def test_rewinding_starts_again_with_the_present_settings(visit):
    visitor = visit().train(4).change(rate=0.3).train(4).change(epoch=0).train(3)
    assert visitor.weights == visit("v=1&rate=0.3&epoch=3").weights


def test_a_change_in_the_middle_of_a_replay_drops_the_rest_of_it(visit):
    visitor = visit().change(link="v=1&rate=1&epoch=90&history=50:rate:0.1").change(epoch=10)
    assert visitor.form["shown"]["rate"] == 0.1
    visitor.change(batch=20)
    assert (visitor.state["rate"], visitor.state["history"]) == (0.1, [[10, "batch", 10]])


@pytest.mark.parametrize("link", ["v=1", "v=1&activation=maxout&data=penguins", "v=1&layers="])
def test_every_weight_and_bias_can_be_edited_and_the_link_keeps_it(visit, link):
    visitor = visit(link).train(2)
    for unit, *_ in visitor.form["offers"]["unit"]:
        for key, _, _ in visitor.change(unit=unit).form["offers"]["weights"][1]:
            visitor.change(weights=[key, 0.5])
    assert all((array == 0.5).all() for array in visitor.network.parameters)
    assert visit(visitor.form["link"]).weights == visitor.weights


def test_pointing_at_a_feature_shows_its_own_map(visit):
    panel = visit().change(hover="0.1").panels["output"]
    field = panel["primitives"][0]
    orange = field["index"].reshape(field["shape"])
    assert panel["title"] == "Map of feature x₂"
    assert orange[: len(orange) // 2].all()
    assert not orange[len(orange) // 2 :].any()


def test_a_run_that_overflows_stops_says_so_and_recovers(visit):
    visitor = visit("v=1&activation=relu&loss=squared&layers=").train(2).change(rate=10).train(40)
    assert "diverged" in visitor.notice
    assert 2 <= visitor.frame["lastStep"] < 42
    assert "nan" not in visitor.summary + visitor.panels["losses"]["title"]
    assert not visitor.change(rate=0.01).change(epoch=0).train(2).notice


def test_a_long_run_keeps_a_bounded_record(visit):
    run = visit("v=1&n=20&layers=&epoch=2000").figure._run
    assert MOST_CURVE_POINTS // 2 <= len(run.curve) <= MOST_CURVE_POINTS
    assert len(set(np.diff([point[0] for point in run.curve]))) == 1
    assert run.model.trainer.losses == []


def test_a_full_history_refuses_more_changes(visit):
    history = ",".join(f"{epoch}:batch:5" for epoch in range(1, MOST_CHANGES + 1))
    visitor = visit(f"v=1&n=20&layers=&epoch={MOST_CHANGES + 1}&history={history}")
    assert "Rewind" in visitor.change(rate=1).notice
    assert visitor.state["rate"] == 0.03


@pytest.mark.parametrize("model", playground().controls["model"].options)
def test_no_drawing_breaks_any_model(visit, model):
    visitor = visit(f"v=1&data=drawn&model={model}")
    for points in ([], [[0, 0, 1]], [[0, 0, 0], [1, 1, 0]]):
        assert "nothing to tell apart" in visitor.change(points=points).notice
    for points in ([[1, 1, 0], [1, 1, 1]], [[2, 2, 0], [-2, -2, 1]]):
        visitor.change(points=points)
        assert "training error" in visitor.summary or model == "bayesian"


def test_one_model_that_cannot_work_leaves_the_other_on_show(visit):
    visitor = visit("v=1&model2=svm&features=")
    assert visitor.notice == "Switch on at least one feature."
    assert visitor.summary.startswith("RBF SVM")


def test_the_printed_network_is_trained_and_the_live_one_starts_afresh():
    figure = playground()
    assert "after 100 epochs" in figure._repr_mimebundle_()["text/plain"]
    assert "after 0 epochs" in figure.scene().summary
