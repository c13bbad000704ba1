import copy
from itertools import count

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlcourse import ConvergenceWarning
from mlcourse.networks import (
    Dense,
    DivergenceError,
    Network,
    SquaredError,
    Trainer,
    random_network,
)
from mlcourse.optimizers import SGD, Adam


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 3))
    return X, X @ [1, -2, 0.5] + 4 + rng.normal(size=30)


def trainer_for(data, sizes=(3, 5, 1), optimizer=None, dropout=0, **settings):
    network = random_network(sizes, dropout=dropout, random_state=0)
    return Trainer(network, *data, SquaredError(), optimizer, random_state=0, **settings)


def test_weight_decay_on_a_line_reaches_the_ridge_solution_and_spares_the_bias(data):
    trainer = trainer_for(data, (3, 1), SGD(0.3), weight_decay=0.5)
    trainer.train(200)
    X, y = data
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred / 30 + 0.5 * np.eye(3), centred.T @ y / 30)
    assert_allclose(trainer.network(X), centred @ w + y.mean())


def test_steps_epochs_and_train_follow_one_path(data):
    a, b, c = (trainer_for(data, dropout=0.2, batch_size=8) for _ in range(3))
    for _ in range(12):
        a.step()
    b.step(5)
    b.epoch()
    b.epoch()
    c.train(3)
    assert a.losses == b.losses == c.losses
    assert_array_equal(a.network(data[0]), c.network(data[0]))


def test_an_epoch_visits_each_row_once_even_if_the_batch_size_changes(data):
    trainer = trainer_for(data, optimizer=SGD(1e-300), batch_size=7)
    trainer.step()
    trainer.batch_size = 4
    assert trainer.epoch() == pytest.approx(np.mean((trainer.network(data[0]) - data[1]) ** 2) / 2)
    assert trainer.steps == 1 + 6


def test_a_new_learning_rate_or_new_weights_count_from_the_next_step():
    layer = Dense([0])
    trainer = Trainer(Network([layer]), [[1]], [8], SquaredError(), SGD(0.25))
    trainer.step()
    assert (layer.W.item(), layer.b.item()) == (2, 2)
    layer.W, trainer.optimizer.learning_rate = np.array([[4.0]]), 0.5
    trainer.step()
    assert (layer.W.item(), layer.b.item()) == (5, 3)


def test_a_copy_trains_on_exactly_as_the_original_does(data):
    original = trainer_for(data, batch_size=8)
    original.step(3)
    twin = copy.deepcopy(original)
    original.step(6)
    twin.step(6)
    assert_array_equal(twin.network(data[0]), original.network(data[0]))


def test_early_stopping_returns_to_the_best_epoch(data):
    X, y = data
    trainer = trainer_for((X[:15], y[:15]), (3, 50, 1), Adam(0.03), validation=(X[15:], y[15:]))
    trainer.train(2000, patience=20, tol=0)
    losses = trainer.validation_losses
    assert len(losses) == np.argmin(losses) + 21
    assert np.mean((trainer.network(X[15:]) - y[15:]) ** 2) / 2 == pytest.approx(min(losses))


def test_divergence_is_a_warning_while_finite_and_an_error_after(data):
    trainer = trainer_for(data, (3, 1), SGD(5))
    with pytest.warns(ConvergenceWarning, match="diverged"):
        trainer.train(5)
    with pytest.raises(DivergenceError, match="Lower the learning rate"):
        trainer.train(1000)


def test_progress_appears_by_itself_only_when_training_is_long(data, capsys, monkeypatch):
    monkeypatch.setattr("mlcourse.progress.monotonic", count().__next__)  # a second an epoch
    trainer_for(data).train(3)
    trainer_for(data).train(9, verbose=False)
    assert capsys.readouterr().err == ""
    trainer_for(data).train(9)
    assert "Epoch 9 of 9, loss" in capsys.readouterr().err


def test_bad_settings_are_named(data):
    with pytest.raises(ValueError, match="30 rows but y has 29"):
        trainer_for((data[0], data[1][1:]))
    with pytest.raises(ValueError, match="batch_size"):
        trainer_for(data, batch_size=0)
    with pytest.raises(ValueError, match="weight_decay"):
        trainer_for(data, weight_decay=-1)
    with pytest.raises(ValueError, match="each layer only once"):
        Trainer(Network([Dense(np.eye(3))] * 2), data[0], data[0], SquaredError())


def test_a_batch_of_every_row_learns_the_same_in_any_order(data):
    X, y = data
    a, b = (trainer_for(rows, batch_size=30) for rows in (data, (X[::-1], y[::-1])))
    a.train(5)
    b.train(5)
    assert_allclose(a.parameters.vector, b.parameters.vector)
    assert_allclose(a.losses, b.losses)


def test_train_names_a_setting_that_was_spoiled_after_the_start(data):
    trainer = trainer_for(data)
    trainer.batch_size = 0
    with pytest.raises(ValueError, match="batch_size"):
        trainer.train(1)
