"""Answers the browser (web/link.js): makes a gesture's changes, or shows what they would be."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from regression_kit.errors import DataError
from regression_kit.explore.ahead import grid_of
from regression_kit.explore.plain import PlainExplorer
from regression_kit.explore.state import Grip
from regression_kit.explore.wire import Packet, Pool
from regression_kit.scenes import Button, Changes, Choice, Handle, Panel, Points

Message = dict[str, Any]


class Bridge:
    """A host gives it two ways to the browser: `show` for the scene at rest, and `reply`."""

    def __init__(
        self,
        explorer: PlainExplorer,
        show: Callable[[Message], None],
        reply: Callable[[Message], None],
    ) -> None:
        self.explorer, self.show, self.reply = explorer, show, reply
        self.revision = 0
        self.known: Pool = {}
        self.cause: str | None = None  # the id of the request that is being carried out
        explorer.watchers.append(self.publish)
        self.publish()

    def publish(self, refusal: str = "") -> None:
        packet, scene = Packet(), self.explorer.scene
        text = packet.pack(replace(scene, note=refusal or scene.note), self.explorer.state)
        self.revision += 1
        self.known = packet.pool
        cause, self.cause = self.cause, None
        message = {"revision": self.revision, "cause": cause, "scene": text}
        self.show(message | {"arrays": packet.arrays()})

    def answer(self, request: Message) -> None:
        with self.explorer.lock:
            if "commit" in request:
                self._commit(request)
            else:
                self._look_ahead(request)

    def _commit(self, request: Message) -> None:
        self.cause = request["id"]
        refusal = "Python could not finish that. Try again."
        try:
            self.explorer.update(**self.changes_of(request["commit"]))
        except DataError as error:
            refusal = str(error)
        finally:
            if self.cause:  # the browser is still waiting, and must go back to the truth
                self.publish(refusal)

    def _look_ahead(self, request: Message) -> None:
        packet, began = Packet(self.known), time.perf_counter()
        answers: list[str] = []
        try:
            if request["revision"] == self.revision:
                work = self._grid if request["grid"] else self._frame
                answers.extend(work(gesture, packet) for gesture in request["gestures"])
        finally:
            answers += ["null"] * (len(request["gestures"]) - len(answers))
            reply = {"id": request["id"], "revision": self.revision, "answers": answers}
            cost = 1000 * (time.perf_counter() - began) / len(answers)
            self.reply(reply | {"arrays": packet.arrays(), "cost": cost})

    def _frame(self, gesture: Message, packet: Packet) -> str:
        try:
            state = self.explorer.state_with(self.changes_of(gesture))
            return packet.pack(self.explorer.scene_of(state), state)
        except DataError:
            return "null"

    def _grid(self, gesture: Message, packet: Packet) -> str:
        state, grip = self.explorer.state, Grip(gesture["name"], gesture["row"])
        panel = self._panel_of(grip.name)
        grid = grid_of(panel, lambda x, y: self.explorer.ahead(state, replace(grip, x=x, y=y)))
        return packet.pack(grid, state)

    def changes_of(self, gesture: Message) -> Changes:
        """What a gesture means. The browser can reach only what the scene offers."""
        name, scene = gesture["name"], self.explorer.scene
        if gesture["kind"] == "grip":
            self._panel_of(name)
            grip = Grip(name, gesture["row"], gesture["x"], gesture["y"])
            return self.explorer.grip(self.explorer.state, grip)
        in_panels = [part for panel in scene.panels for part in (panel.button, panel.camera)]
        offered = {part.name: part for part in (*scene.controls, scene.brush, *in_panels) if part}
        match offered.get(name):
            case None:
                return {}  # it went while the gesture was on its way
            case Button(changes=changes):
                return changes() if callable(changes) else changes or {}
            case Choice(options=options):
                return {name: list(options)[gesture["value"]]}
        return {name: gesture["value"]}

    def _panel_of(self, name: str) -> Panel:
        for panel in self.explorer.scene.panels:
            for mark in panel.marks:
                if isinstance(mark, Handle) and mark.name == name:
                    return panel
                if isinstance(mark, Points) and mark.movable and mark.link == name:
                    return panel
        raise DataError("That can no longer be dragged.")
