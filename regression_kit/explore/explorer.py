"""The base of every explorer: a function from state to scene, shown as a widget."""

import threading
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import anywidget
import numpy as np
import traitlets

from regression_kit.errors import DataError, unknown_name
from regression_kit.explore import assets
from regression_kit.explore.bridge import Bridge
from regression_kit.explore.jupyter.cells import close_on_rerun, reopen
from regression_kit.explore.jupyter.names import making_call, unused_name, variable_name
from regression_kit.explore.state import Grip, Setting, State
from regression_kit.scenes import Button, Changes, Scene
from regression_kit.stats.moments import Numbers

MOST_POINTS = 200_000
ONLY_A_PICTURE = "This is a still picture. To use it in Jupyter, choose Run ▸ Run All Cells."

Bundle = tuple[dict[str, Any], dict[str, Any]]  # what Jupyter shows, and its metadata, by MIME type


class Explorer(anywidget.AnyWidget):
    """Declare settings, write `draw`, and call `super().__init__(**settings)` last.

    `draw` is also called for states that may never come, to have their scenes ready before the
    pointer gets there. So it must read settings from `state`, not `self`, and change nothing.
    """

    _esm = traitlets.Unicode(assets.LOADER.read_text("utf-8")).tag(sync=True)
    _assets = traitlets.Dict({"script": assets.script(), "style": assets.style_sheet()}).tag(
        sync=True
    )
    _scene = traitlets.Dict().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)  # the model's own, for web/comm.js

    def __init__(self, **settings: Any) -> None:
        # With "comms over subshells", JupyterLab answers widgets on a thread of their own.
        self._lock = threading.RLock()
        self._names = [name for name, kind in self.traits().items() if isinstance(kind, Setting)]
        self._bridge = Bridge(self)
        self._call = making_call()
        self._still: tuple[Scene, Bundle] | None = None
        self.untouched = True  # until something is done that `code` would repeat
        self.start = self.state_with(settings)
        self.update(**vars(self.start))
        super().__init__()
        self.on_msg(lambda _, request, buffers: self._bridge.answer(request))
        close_on_rerun(self)

    def draw(self, state: State) -> Scene:
        """The scene for a state. Raise DataError to refuse the state."""
        raise NotImplementedError

    def grip(self, state: State, grip: Grip) -> Changes:
        """What it changes to put a handle or a point somewhere."""
        raise NotImplementedError

    def ahead(self, state: State, grip: Grip) -> Mapping[str, Numbers]:
        """The scene's `Named` numbers when `grip.x` and `grip.y` are whole grids of positions.

        Give none if anything else in the scene depends on the grip: each move then asks `draw`.
        """
        return {}

    def resetting(self, state: State) -> Changes:
        """What Reset changes."""
        return vars(self.start)

    @property
    def state(self) -> State:
        return State(**{name: getattr(self, name) for name in self._names})

    def state_with(self, changes: Changes) -> State:
        """The state after some changes, checked but not made."""
        state = self.state
        for name, value in changes.items():
            if name not in self._names:
                raise unknown_name("setting", name, (n for n in self._names if n[0] != "_"))
            setattr(state, name, getattr(type(self), name).validate(self, value))
        return state

    def scene_of(self, state: State) -> Scene:
        scene = self.draw(state)
        reset = Button("reset", "Reset", self.resetting(state))
        return replace(scene, controls=[*scene.controls, reset])

    def update(self, **changes: Any) -> None:
        """Change several settings at once. If they cannot be drawn, nothing changes."""
        with self._lock:
            state = self.state_with(changes)
            scene = self.scene_of(state)
            try:
                self._become(state, scene, changes)
            except KeyboardInterrupt:
                # Stopping halfway would leave the page with one state and Python with another.
                self._become(state, scene, changes)
                raise

    def _become(self, state: State, scene: Scene, changed: Iterable[str]) -> None:
        self.scene = scene
        self.untouched = self.untouched and not self.calls(state)
        self._bridge.publish(state, scene)
        for name in changed:
            super().__setattr__(name, getattr(state, name))

    def reset(self) -> None:
        self.update(**self.resetting(self.state))

    @property
    def readouts(self) -> dict[str, float | str]:
        """The numbers on show, unrounded, by name."""
        return {
            each.name: each.value if isinstance(each.value, str) else float(each.value)
            for each in self.scene.readouts
        }

    def code(self) -> str:
        """What has been done here, as lines of code that do it again, now or after a restart."""
        return self.code_for(self.state)

    def code_for(self, state: State) -> str:
        calls = self.calls(state)
        if not calls:
            return ""
        name = variable_name(self)
        if self._call and not name:  # No code can reach this explorer, so make one like it.
            name = unused_name()
            return "\n".join([f"{name} = {self._call}", *(f"{name}.{c}" for c in calls), name])
        if not all(call.startswith("update(") for call in calls):
            calls = ["reset()", *calls]  # or a point that is already there would be added again
        return "\n".join(f"{name or 'w'}.{call}" for call in calls)

    def calls(self, state: State) -> list[str]:
        """The calls that lead from the start to a state."""
        changed = [
            f"{name}={value!r}"
            for name, value in vars(state).items()
            if name[0] != "_" and not _same(value, getattr(self.start, name))
        ]
        return [f"update({', '.join(changed)})"] if changed else []

    def plot(self) -> Any:
        """The explorer as it stands, as a matplotlib Figure."""
        return self.scene.still()

    def open(self) -> None:
        if self.comm is None:
            self._id = self._model_id = uuid.uuid4().hex
        super().open()

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self).get("_names", ()):
            self.update(**{name: value})
        else:
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return str(self.scene)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        """The widget, and a picture and a text for wherever there is no kernel."""
        reopen(self)
        widget, about_widget = super()._repr_mimebundle_() or ({}, {})
        scene = self.scene
        if self._still is None or self._still[0] is not scene:  # each autosave asks again
            picture = replace(scene, note=f"{scene.note} {ONLY_A_PICTURE}".strip()).still()
            picture.description = str(scene)
            self._still = scene, picture._repr_mimebundle_()
        still, about_still = self._still[1]
        return widget | still, about_widget | about_still


def _same(first: Any, second: Any) -> bool:
    return first is second or np.array_equal(first, second)  # a setting may hold an array


def refuse_too_many(n: int, most: int = MOST_POINTS) -> None:
    if n > most:
        raise DataError(
            f"This explorer shows at most {most:,} points, and there are {n:,}. "
            f"Explore a sample: data.sample({most:_}, random_state=1)."
        )
