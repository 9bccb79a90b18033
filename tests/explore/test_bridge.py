"""What the browser sends, and what it gets back."""

import base64
import json
import sys
from itertools import count

import ipywidgets
import numpy as np
import pytest

import regression_kit as rk
from regression_kit.explore.state import number
from regression_kit.scenes import Axis, Curve, Panel, Points, Readout, Scene, Slider


class Shift(rk.explore.Explorer):
    shift = number(0.0, -5, 5)

    def __init__(self, **settings):
        self.x = np.arange(1000.0)
        super().__init__(**settings)

    def draw(self, state):
        if state.shift == 4:
            raise rk.DataError("Not four.")
        if state.shift == 5:
            raise KeyboardInterrupt
        marks = [Points(self.x, self.x), Curve(np.ones(2), np.array([state.shift, np.nan]))]
        readout = Readout("inverse", "inverse", 1 / state.shift if state.shift else np.nan)
        slider = Slider("shift", "Shift", -5, 5, 1)
        return Scene([Panel(Axis(0, 1), Axis(0, 1), marks)], [readout], [slider])


def setting(name, value=None):
    return {"kind": "set", "name": name, "value": value}


def commit(w, gesture):
    w._handle_custom_msg({"id": "a", "commit": gesture}, [])
    assert w._scene["cause"] == "a"
    return json.loads(w._scene["scene"])


def look_ahead(w, *values, age=0, replies=None):
    replies = [] if replies is None else replies
    w.bridge.reply = replies.append
    request = {"id": "b", "revision": w._scene["revision"] - age, "grid": False}
    w._handle_custom_msg(request | {"gestures": [setting("shift", v) for v in values]}, [])
    return replies[-1]


def test_undefined_travels_as_null():
    w = Shift()
    json.dumps(w.get_state(), allow_nan=False)
    readout = json.loads(w._scene["scene"])["readouts"][0]
    assert (readout["value"], readout["text"]) == ({"number": None}, "undefined")


def test_looking_ahead_changes_nothing_and_sends_only_new_arrays():
    w = Shift()
    reply = look_ahead(w, 1, 2, 4)
    frames = [json.loads(text) for text in reply["answers"]]
    assert [frame and frame["readouts"][0]["text"] for frame in frames] == ["1.000", "0.5000", None]
    assert w.shift == 0
    sizes = [len(base64.b64decode(text)) // 8 for text in reply["arrays"].values()]
    assert sizes == [2] * 4


def test_a_question_about_an_older_scene_gets_no_frames():
    assert look_ahead(Shift(), 1, age=1)["answers"] == ["null"]


def test_a_refused_gesture_is_answered_with_the_old_state_and_the_reason():
    w = Shift(shift=2)
    scene = commit(w, setting("shift", 4))
    assert (scene["note"], scene["controls"][0]["value"], w.shift) == ("Not four.", 2, 2)
    assert commit(w, setting("shift", 1))["note"] == ""


def test_an_interrupt_still_answers():
    w, replies = Shift(), []
    with pytest.raises(KeyboardInterrupt):
        commit(w, setting("shift", 5))
    assert "Try again" in json.loads(w._scene["scene"])["note"]
    with pytest.raises(KeyboardInterrupt):
        look_ahead(w, 1, 5, replies=replies)
    assert replies[-1]["answers"][1] == "null"


def interrupted_at(step, job):
    """Interrupt the job before that many of the kit's own lines. Whether it lasted so long."""
    lines = count()

    def trace(frame, event, _):
        if "regression_kit" not in frame.f_code.co_filename:
            return None
        if event == "line" and next(lines) == step:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


def test_wherever_a_change_is_interrupted_the_page_and_python_agree():
    seen = set()
    for step in count(0, 3):
        w = Shift(shift=1)
        if not interrupted_at(step, lambda w=w: w.update(shift=2)):
            break
        shown = json.loads(w._scene["scene"])
        assert shown["controls"][0]["value"] == w.shift == 1 / w.readouts["inverse"], step
        assert look_ahead(w, 3)["answers"] != ["null"], step
        seen.add(w.shift)
    assert seen == {1, 2}


def test_the_browser_reaches_only_what_the_scene_offers():
    w = rk.explore.points(x=[1, 2, 3], y=[1, 3, 2], controls=[])
    commit(w, setting("squares", True))
    assert not w.squares
    grip = {"kind": "grip", "name": "points", "row": 7, "x": 1, "y": 1}
    assert commit(w, grip)["note"] == "That point has gone."


def test_settings_are_traits_that_refuse_bad_values():
    w, seen = Shift(shift=1), []
    w.observe(lambda change: seen.append((change.new, w.readouts["inverse"])), "shift")
    w.shift = 2
    for bad, words in ((4, "Not four"), (9, "at most 5"), ("2", "must be a number")):
        with pytest.raises(rk.DataError, match=words):
            w.shift = bad
    assert seen == [(2, 0.5)]
    assert w.code() == "w.update(shift=2.0)"
    commit(w, setting("reset"))
    assert w.shift == 1
    with pytest.raises(rk.DataError, match="Did you mean 'shift'"):
        Shift(shfit=1)


def test_it_is_a_widget_whose_settings_link_both_ways():
    w, slider = Shift(shift=1), ipywidgets.FloatSlider(min=-5, max=5)
    assert isinstance(w, Shift) and isinstance(w, rk.explore.Explorer)
    assert not isinstance(w, rk.explore.points) and not isinstance(slider, rk.explore.Explorer)
    assert ipywidgets.VBox([w, slider]).children[0] is w
    ipywidgets.link((w, "shift"), (slider, "value"))
    slider.value = 2
    assert w.readouts["inverse"] == 0.5
    commit(w, setting("shift", -3))
    assert slider.value == -3


def test_an_observer_hears_once_of_each_change_and_sees_them_all_made():
    w, heard = rk.explore.points(x=[1, 2, 3], y=[1, 3, 2]), []
    w.observe(lambda change: heard.append((change.name, change.old, w.means)), ["squares", "lad"])
    w.update(squares=True, means=True, lad=False)
    with w.hold_trait_notifications():
        w.lad = True
        assert len(heard) == 1
    assert heard == [("squares", False, True), ("lad", False, True)]
