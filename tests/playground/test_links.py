"""A link is a stored format: the literal ones here must open in the same way for ever."""

import html
import re
from pathlib import Path

import nbformat
import pytest

from mlcourse.figures.playground import playground
from mlcourse.figures.playground.controls import HIDEABLE

BOOK = Path(__file__).parents[2] / "book"
PINNED = (
    "v=1&model2=svm&data=moons&n=200&noise=0.2&test=30&seed=7&show_test=1&features=x1,x2,x1x2"
    "&layers=5,3&activation=relu&optimizer=adam&rate=0.01&gamma2=3&epoch=12&hide=noise,seed"
    "&history=4:rate:0.1,8:weights:w0.2.4:-1.5"
)
DEFAULTS = (
    "v=1&lesson=none&model=network&model2=none&data=circles&n=500&noise=0.1&test=50&seed=0"
    "&show_test=0&discrete=0&features=x1,x2&layers=4,2&activation=tanh&loss=logistic"
    "&optimizer=sgd&rate=0.03&batch=10&penalty=none&strength=0.001&basis=polynomial&size=2"
    "&cost=logistic&norm=l2&kernel=rbf&gamma=1&degree=2&C=1&alpha=0.001&passes=20&pocket=0"
    "&depth=4&speed=60&epoch=0&hide=&history="
)


def test_the_pinned_link_is_read_and_written_back_letter_for_letter(visit):
    visitor = visit(f"https://example.org/book/playground.html#{PINNED}")
    assert visitor.form["link"] == PINNED
    assert visitor.state["layers"] == [5, 3]
    assert visitor.state["history"] == [[4, "rate", 0.1], [8, "weights", ["w0.2.4", -1.5]]]
    assert visitor.summary == (
        "Network 3–5–3–1 (after 12 epochs): training error 12.9%, test error 23.3%. "
        "RBF SVM (41 support vectors): training error 0.7%, test error 1.7%."
    )


def test_a_run_that_began_in_full_batches_keeps_its_later_shuffles(visit):
    summary = visit("v=1&epoch=60&history=20:batch:1000").summary
    assert summary.endswith("(after 60 epochs): training error 17.2%, test error 19.2%.")


def test_what_a_link_leaves_out_never_changes(visit):
    assert visit(DEFAULTS).state == visit().state


def test_a_link_survives_a_mail_program_that_escapes_it(visit):
    assert visit(PINNED.replace(",", "%2C").replace(":", "%3A")).form["link"] == PINNED


def test_a_link_replays_a_steered_run_to_the_same_weights(visit):
    sender = visit().change(seed=3, optimizer="momentum").train(7)
    sender.change(rate=0.3).change(rate=0.1, optimizer="adam").train(5)
    sender.change(weights=["b1.0", 2]).change(activation="elu", penalty="l1", batch=20).train(9)
    sender.change(weights=["w2.1.0", -0.25])
    friend = visit(sender.form["link"])
    assert friend.weights == sender.weights
    assert friend.summary == sender.summary


def test_drawn_points_travel_in_the_link(visit):
    points = [[-1.5, 0.02, 0], [2, -2, 1], [0, 1.1, 1]]
    link = visit().change(data="drawn", points=points).form["link"]
    assert link == "v=1&data=drawn&points=-1.5:0.02:0,2:-2:1,0:1.1:1&seed=0"
    assert visit(link).state["points"] == points


def test_a_lesson_set_back_to_a_default_says_so_in_its_link(visit):
    changed = visit("v=1&lesson=xor").change(data="circles", layers=[4, 2])
    assert visit(changed.form["link"]).state == changed.state


@pytest.mark.parametrize(
    "link",
    [
        "nonsense",
        "v=2&seed=1",
        "seed=1",
        "v=1&seed",
        "v=1&seed=",
        "v=1&seed=-1",
        "v=1&seed=1.5",
        "v=1&seed=1&seed=2",
        "v=1&seed=٣",
        "v=1&rate=nan",
        "v=1&rate=1e999",
        "v=1&rate=0.02",
        "v=1&layers=9",
        "v=1&layers=1,1,1,1,1,1,1",
        "v=1&layers=4,",
        "v=1&features=x3",
        "v=1&show_test=yes",
        "v=1&epoch=1000001",
        "v=1&model2=network",
        "v=1&lesson=<b>x</b>",
        "v=1&<b>x</b>=1",
        "v=1&goal=5",
        "v=1&file=a.csv",
        "v=1&points=3:0:0",
        "v=1&points=0:0:2",
        "v=1&points=0:0:-1",
        "v=1&points=0:1e999:0",
        "v=1&points=0:0",
        "v=1&history=5:seed:1",
        "v=1&history=5:rate:0.1,2:rate:1",
        "v=1&history=5:rate",
        "v=1&history=5:activation:maxout",
        "v=1&history=5:weights:w0.2.0:1",
        "v=1&history=5:weights:b3.0:1",
        "v=1&history=5:weights:<b>:1",
        "v=1&history=5:weights:b0.0:1e9",
        pytest.param("v=1&points=" + ",".join(["0:0:0"] * 301), id="301 points"),
        pytest.param("v=1&hide=" + "n," * 10**5, id="huge"),
    ],
)
def test_a_bad_link_opens_the_defaults_with_a_message_that_does_not_repeat_it(visit, link):
    visitor = visit(link)
    assert re.fullmatch(r"This link could not be opened, [^<]+ the defaults\.", visitor.notice)
    assert visitor.state | {"notice": ""} == playground().defaults
    assert not visitor.change(seed=1).notice


def test_a_link_cut_short_anywhere_opens(visit):
    visitor = visit()
    for end in range(len(PINNED)):
        assert visitor.change(link=PINNED[:end]).summary


def test_a_long_replay_comes_a_little_at_a_time_and_can_be_stopped(visit):
    visitor = visit().change(link="v=1&epoch=1000000")
    assert visitor.state["epoch"] == 0
    assert 0 < visitor.change(epoch=10**6).state["epoch"] <= 50
    assert visitor.form["link"].endswith("epoch=1000000")
    assert visitor.change(goal=0).form["link"].endswith(f"epoch={visitor.state['epoch']}")


@pytest.mark.parametrize("key", HIDEABLE)
def test_a_link_can_hide_controls(visit, key):
    before, after = (visit(f"v=1&model2=svm&hide={hide}").form["hidden"] for hide in ("", key))
    assert set(before) < set(after) <= set(playground().controls)


def links_in_the_book():
    for path in sorted(BOOK.rglob("*.ipynb")):
        text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
        for page, link in re.findall(r"([\w./]*playground\.\w+|(?<=href=\"))#([^\s\")]+)", text):
            if page or path.stem == "playground":
                yield pytest.param(path, page, html.unescape(link), id=f"{path.stem}: {link}")


@pytest.mark.parametrize(("source", "page", "link"), list(links_in_the_book()))
def test_every_link_in_the_book_opens_without_complaint(visit, source, page, link):
    assert not page or (source.parent / page).resolve() == (BOOK / "playground.html").resolve()
    visitor = visit(link)
    assert not visitor.notice
    assert visitor.form["link"] != "v=1"
