"""A loopback proxy that holds every byte back, to put the kernel at a distance."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future

HOST = "127.0.0.1"


async def _relay(reader, writer, seconds):
    clock = asyncio.get_running_loop().time
    in_transit = asyncio.Queue()

    async def deliver():
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while parcel := await in_transit.get():
                due, data = parcel
                await asyncio.sleep(due - clock())
                writer.write(data)
                await writer.drain()

    async with asyncio.TaskGroup() as group:
        group.create_task(deliver())
        with contextlib.suppress(OSError):
            while data := await reader.read(2**18):
                in_transit.put_nowait((clock() + seconds, data))
        in_transit.put_nowait(None)


@contextlib.contextmanager
def delayed_port(port, round_trip):
    """Yield a port that leads to `port`, with `round_trip` seconds added there and back."""

    async def connect(near_reader, near_writer):
        with contextlib.suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(HOST, port)
            await asyncio.gather(
                _relay(near_reader, far_writer, round_trip / 2),
                _relay(far_reader, near_writer, round_trip / 2),
            )

    async def serve():
        server = await asyncio.start_server(connect, HOST, 0)
        started.set_result((server.sockets[0].getsockname()[1], asyncio.get_running_loop()))
        with contextlib.closing(server):
            await stop.wait()

    started, stop = Future(), asyncio.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    slow_port, loop = started.result(timeout=60)
    try:
        yield slow_port
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(60)
