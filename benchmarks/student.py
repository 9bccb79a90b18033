"""A simulated student, who sends a hub what a browser would send, and checks what comes back."""

import asyncio
import base64
import json
import time
import uuid
from typing import Any

import aiohttp
import numpy as np
from jupyter_client.session import Session
from yarl import URL

from regression_kit.course.links import hub_link

Message = dict[str, Any]


class Failure(Exception):
    """The student did not get what they should have."""


class Student:
    def __init__(self, name: str, password: str, hub: str, repository: str, lesson: str) -> None:
        self.name, self.password = name, password
        self.link = URL(hub_link(hub, repository, lesson))
        self.hub, self.server = URL(f"{hub}/hub/"), URL(f"{hub}/user/{name}/")
        self.path = self.link.query["urlpath"].removeprefix("lab/tree/")
        # `unsafe` only lets the jar keep cookies from a numeric address.
        self.web = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True), raise_for_status=True
        )
        self.inbox: asyncio.Queue[Message | None] = asyncio.Queue()
        self.scenes: dict[str, Message] = {}  # the latest of each explorer, by its comm's id
        self.grabs: list[float] = []  # seconds
        self.drops: list[float] = []

    async def sign_in(self) -> None:
        """Follow the lesson's link, sign in, and wait for a server."""
        async with self.web.get(self.link) as page:
            form = {"username": self.name, "password": self.password, **self._xsrf(self.hub)}
        async with self.web.post(page.url, data=form):
            pass
        progress = self.hub / f"api/users/{self.name}/server/progress"
        if not (last := await self._last_event(progress, self._xsrf(self.hub))).get("ready"):
            raise Failure(last["message"])
        async with self.web.get(self.link) as page:
            if page.url.path != (self.server / "git-pull").path:
                raise Failure(f"the link led to {page.url.path}")

    async def get_copy(self) -> None:
        """Pull the lessons, as nbgitpuller's page does, and write one's name in one of them."""
        query = {**self.link.query, **self._xsrf(self.server)}
        last = await self._last_event(self.server / "git-pull/api", query)
        if last["phase"] != "finished":
            raise Failure(last["message"])
        file = await self._api("GET", f"contents/{self.path}")
        file["content"]["metadata"]["student"] = self.name
        await self._api("PUT", f"contents/{self.path}", file)

    async def run_lesson(self) -> None:
        notebook = (await self._api("GET", f"contents/{self.path}"))["content"]
        if notebook["metadata"]["student"] != self.name:
            raise Failure("the copy is someone else's")
        wanted = {"path": self.path, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = (await self._api("POST", "sessions", wanted))["kernel"]["id"]
        self.session = Session()
        self.socket = await self.web.ws_connect(
            self.server / f"api/kernels/{kernel}/channels",
            params={"session_id": self.session.session, **self._xsrf(self.server)},
            max_msg_size=0,
        )
        self.listener = asyncio.create_task(self._listen())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                await self._ask("execute_request", {"code": cell["source"], "silent": False})

    async def move_points(self, drags: int, pause: float) -> None:
        """Drag points of the lesson's first cloud. Each answer must have NumPy's slope."""
        random = np.random.default_rng(list(self.name.encode()))
        comm, panel, mark = self._first_cloud()
        arrays = self.scenes[comm]["arrays"]
        x, y = (_unpacked(arrays[mark[side]["array"]]) for side in "xy")
        for _ in range(drags):
            row = int(random.integers(len(x)))
            x[row], y[row] = (random.uniform(panel[s]["low"], panel[s]["high"]) for s in "xy")
            grip = {"kind": "grip", "name": mark["link"], "row": row, "x": x[row], "y": y[row]}
            await asyncio.sleep(random.uniform(0, pause))
            grab = {"gestures": [grip], "grid": True, "revision": self.scenes[comm]["revision"]}
            reply = await self._gesture(comm, grab, self.grabs)
            if reply["content"]["answers"] == ["null"]:
                raise Failure("a grab got no fits")
            await asyncio.sleep(random.uniform(0, pause))
            await self._gesture(comm, {"commit": grip}, self.drops)
            readouts = json.loads(self.scenes[comm]["scene"])["readouts"]
            (slope,) = (each["value"]["number"] for each in readouts if each["name"] == "slope")
            if not np.isclose(slope, np.polyfit(x, y, 1)[0], rtol=1e-8, atol=1e-10):
                raise Failure("a drop got the wrong slope")

    def _first_cloud(self) -> tuple[str, Message, Message]:
        for comm, published in self.scenes.items():
            for panel in json.loads(published["scene"])["panels"]:
                for mark in panel["marks"]:
                    if mark.get("movable"):
                        return comm, panel, mark
        raise Failure("the lesson showed no points to move")

    async def _gesture(self, comm: str, request: Message, times: list[float]) -> Message:
        """One request of explore/bridge.py, timed until its answer arrives."""
        data = {"method": "custom", "content": request | {"id": uuid.uuid4().hex}}
        began = time.perf_counter()
        heard = await self._ask("comm_msg", {"comm_id": comm, "data": data})
        answers = [each for each in heard if each["msg_type"] == "comm_msg"]
        if not answers:
            raise Failure("a gesture got no answer")
        times.append(answers[0]["arrived"] - began)
        return answers[0]["content"]["data"]

    async def _ask(self, kind: str, content: Message) -> list[Message]:
        """Send the kernel a message, and return all that it says until it is idle again."""
        sent, heard = self.session.msg(kind, content), []
        await self.socket.send_str(json.dumps(sent | {"channel": "shell"}, default=str))
        while message := await self.inbox.get():
            content = message["content"]
            if message["msg_type"] == "error":
                raise Failure(f"{content['ename']}: {content['evalue']}")
            if content.get("execution_state") in ("restarting", "dead"):
                break
            if message["parent_header"].get("msg_id") == sent["msg_id"]:
                if content.get("execution_state") == "idle":
                    return heard
                heard.append(message)
        raise Failure("the kernel was lost")

    async def _listen(self) -> None:
        """Reading all the time also answers the server's pings."""
        async for frame in self.socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                message = {"arrived": time.perf_counter()} | frame.json()
                content = message["content"]
                if scene := content.get("data", {}).get("state", {}).get("_scene"):
                    self.scenes[content["comm_id"]] = scene
                self.inbox.put_nowait(message)
        self.inbox.put_nowait(None)

    async def _api(self, method: str, path: str, body: Message | None = None) -> Message:
        url, query = self.server / "api" / path, self._xsrf(self.server)
        async with self.web.request(method, url, params=query, json=body) as response:
            return await response.json()

    async def _last_event(self, url: URL, query: dict[str, str]) -> Message:
        async with self.web.get(url, params=query) as stream:
            return json.loads((await stream.text()).rpartition("data: ")[2])

    def _xsrf(self, url: URL) -> dict[str, str]:
        return {"_xsrf": self.web.cookie_jar.filter_cookies(url)["_xsrf"].value}


def _unpacked(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), "<f8").copy()
