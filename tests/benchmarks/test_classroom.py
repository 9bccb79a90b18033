"""The benchmark's hub is closed to outsiders, counts failures, and leaves nothing running."""

import asyncio
import shutil

import pytest

pytest.importorskip("jupyterhub", reason="needs benchmarks/requirements.txt")

import aiohttp

from benchmarks import classroom
from benchmarks.hub import PROXY, running_hub
from benchmarks.student import Student

pytestmark = pytest.mark.skipif(not shutil.which(PROXY), reason=f"needs {PROXY}")


async def visit(hub):
    """Where student0, student1 and someone with a wrong password get to, at student0's address."""
    passwords = hub.passwords
    owner, other, mistaken = (
        Student(name, password, hub.url, hub.repository, classroom.LESSON)
        for name, password in [*passwords.items(), ("student0", passwords["student1"])]
    )
    await asyncio.gather(owner.sign_in(), other.sign_in())
    with pytest.raises(aiohttp.ClientResponseError, match="403"):
        await mistaken.sign_in()
    responses = []
    for student in (owner, other, mistaken):
        async with student.web as web:
            responses.append(await web.get(owner.server / "lab", raise_for_status=False))
    return [(response.status, response.url.path) for response in responses]


def test_the_hub_listens_on_loopback_admits_only_the_owner_and_ends():
    with running_hub(2) as hub:
        owner, other, not_signed_in = asyncio.run(visit(hub))
        processes = hub.shared() + hub.seats()
        sockets = [each for process in processes for each in process.net_connections()]
    assert owner == (200, "/user/student0/lab")
    assert other[0] == 403
    assert not_signed_in[1] == "/hub/login"
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert len(processes) >= 4
    assert not any(process.is_running() for process in processes)


def test_a_wrong_slope_is_a_failure_and_no_size_is_given(monkeypatch, capsys):
    monkeypatch.setattr("numpy.polyfit", lambda *_: [123.0, 0.0])
    with pytest.raises(SystemExit, match="student0: Failure: a drop got the wrong slope"):
        classroom.main("1")
    printed = capsys.readouterr().out
    assert "| run the lesson | 0 |" in printed
    assert "| move points | 1 |" in printed
    assert "Size" not in printed


@pytest.mark.parametrize("only", ["0", "61", "-1", "many"])
def test_the_size_of_the_class_is_bounded(only):
    with pytest.raises(SystemExit, match="from 1 to 60"):
        classroom.main(only)
