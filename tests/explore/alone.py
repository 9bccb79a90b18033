"""Works every control of an explorer through a bridge, with no widget.

As a program, it does so to a packed explorer, and can import none of the other libraries.
"""

import hashlib
import json
import pickle
import sys

BLOCKED = [
    "pandas",
    "scipy",
    "matplotlib",
    "formulaic",
    "IPython",
    "ipywidgets",
    "anywidget",
    "traitlets",
    "PIL",
]


def gestures(scene):
    """Each thing that the scene offers, with all that the browser could do to it."""
    from regression_kit.scenes import Button, Choice, Handle, Points, Slider, Toggle

    def setting(name, values):
        return name, [{"kind": "set", "name": name, "value": value} for value in values]

    sliders = {control.name for control in scene.controls}
    for panel in scene.panels:
        x, y = (0.6 * axis.low + 0.4 * axis.high for axis in (panel.x, panel.y))
        grip = {"kind": "grip", "row": None, "x": x, "y": y}
        for mark in panel.marks:
            if isinstance(mark, Points) and mark.movable:
                yield mark.link, [grip | {"name": mark.link, "row": row} for row in (None, 2)]
            elif isinstance(mark, Handle) and mark.name not in sliders:
                yield mark.name, [grip | {"name": mark.name}]
        if panel.camera:
            yield setting(panel.camera.name, [[10, 20]])
    if scene.brush:
        yield setting(scene.brush.name, [[0, 2]])
    for control in [*scene.controls, *(panel.button for panel in scene.panels)]:
        match control:
            case Slider(name=name, low=low, high=high, step=step):
                stops = range(int((high - low) / step + 1e-6) + 1)
                yield setting(name, [float(f"{low + k * step:.12g}") for k in stops])
            case Choice(name=name, options=options):
                yield setting(name, range(len(options)))
            case Toggle(name=name):
                yield setting(name, [False, True])
            case Button(name=name, changes=changes) if changes and name != "reset":
                yield setting(name, [None])


def work(explorer):
    """Every scene and grid that the browser is sent, each with its arrays' digests in place."""
    from regression_kit.explore.bridge import Bridge

    sent, digests = [], {}

    def note(message):
        for key, data in message["arrays"].items():
            digests[key] = hashlib.sha256(data.encode()).hexdigest()
        for text in message.get("answers") or [message["scene"]]:
            sent.append(json.loads(text, object_hook=lambda o: digests.get(o.get("array"), o)))

    bridge, done = Bridge(explorer, show=note, reply=note), set()
    # A switch may bring new controls, so look at the scene again after each.
    while offer := next((each for each in gestures(explorer.scene) if each[0] not in done), None):
        done.add(offer[0])
        for gesture in offer[1]:
            question = {"id": "ahead", "revision": bridge.revision, "gestures": [gesture]}
            if gesture["kind"] == "grip":
                bridge.answer(question | {"grid": True})
                bridge.answer(question | {"grid": False})
            bridge.answer({"id": "commit", "commit": gesture})
    code = explorer.code()
    bridge.answer({"id": "commit", "commit": {"kind": "set", "name": "reset", "value": None}})
    return {"sent": sent, "code": code}


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(BLOCKED))  # None here makes an import fail.
    json.dump(work(pickle.load(sys.stdin.buffer)), sys.stdout)
