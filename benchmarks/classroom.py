"""A class on one laptop: viewers on loopback, each changing a setting every 5 s.

A viewer speaks on the player's channel, as a browser does, and has Streamlit run the page again
whenever a message says so. Every change is a value that nobody has asked for before, so no stored
run answers it. `--minutes` is how long memory is watched.
"""

import argparse
import asyncio
import gzip
import json
import random
import time
from contextlib import AsyncExitStack

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.live import serving

PERIOD = 5
# A page, its query, the setting that changes, and the range of its values.
VIEWS = (
    ("threshold", "", "t", 1, 5),
    ("threshold", "data=blobs", "t", 1, 5),
    ("maximin", "data=blobs", "fraction", 0.3, 0.7),
    ("kmeans", "init=random", "start-seed", 1, 10**6),
    ("hierarchical", "cut=height", "height", 1, 5),
    ("forel", "", "r", 2, 5),
)
HEAVY = ("dbscan", "data=blobs&n=10000", "eps", 0.1, 0.3)


class Viewer:
    def __init__(self, channel, stream, view):
        self.channel, self.stream, self.view = channel, stream, view
        self.host, self.requests, self.errors = None, 0, 0

    async def ask(self, chance):
        """The seconds until the new frame has come, and until the whole trace has."""
        page, query, setting, low, high = self.view
        change = "open", {"page": page, "query": query, "returning": False}
        if chance:
            value = chance.randint(low, high) if "seed" in setting else chance.uniform(low, high)
            change = setting, round(value, 6)
        self.requests += 1
        started = time.perf_counter()
        await self.channel.send(json.dumps({"number": self.requests, "changes": [change]}))
        first = await self.channel.recv()
        frame = time.perf_counter() - started
        await self.channel.recv()
        whole = time.perf_counter() - started
        message = json.loads(gzip.decompress(first))
        self.errors += not message["show"]["runs"]
        if message["redraw"]:
            await self.rerun(message["key"])
        return frame, whole

    async def rerun(self, key=None):
        message = BackMsg(rerun_script={"page_name": self.view[0]})
        if key:
            state = json.dumps({"call": {"tab": key, "number": self.requests}})
            message.rerun_script.widget_states.widgets.add(id=self.host, json_value=state)
        await self.stream.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.stream.recv())
            element = answer.delta.new_element
            self.errors += element.HasField("exception")
            if element.bidi_component.id.endswith("-host"):
                self.host = element.bidi_component.id
            if answer.WhichOneof("type") == "script_finished":
                return


async def arrive(stack, address, view):
    how = {"origin": address, "max_size": None, "ping_interval": None, "proxy": None}
    root = address.replace("http", "ws")
    sockets = [connect(f"{root}/{path}", **how) for path in ("steps/channel", "_stcore/stream")]
    viewer = Viewer(*[await stack.enter_async_context(each) for each in sockets], view)
    await viewer.rerun()
    await viewer.ask(None)
    return viewer


async def work(viewer, seconds, chance, times):
    """Pauses are 5 s on average, so that the viewers do not fall into step."""
    end = time.perf_counter() + seconds
    await asyncio.sleep(chance.uniform(0, PERIOD))
    while time.perf_counter() < end:
        times.append(await viewer.ask(chance))
        await asyncio.sleep(chance.uniform(0.8, 1.2) * PERIOD - times[-1][1])


async def alone(address, chance):
    async with AsyncExitStack() as stack:
        viewers = [await arrive(stack, address, view) for view in VIEWS]
        times = []
        for viewer in viewers * 25:
            times.append(await viewer.ask(chance))
            await asyncio.sleep(0.1)
        return times[len(VIEWS) :], sum(viewer.errors for viewer in viewers)


async def room(address, chance, count, seconds, heavy=False):
    async with AsyncExitStack() as stack:
        viewers = [await arrive(stack, address, VIEWS[n % len(VIEWS)]) for n in range(count)]
        hogs = [await arrive(stack, address, HEAVY)] if heavy else []
        times = []
        await asyncio.gather(
            *(work(viewer, seconds, chance, times) for viewer in viewers),
            *(work(hog, seconds, chance, []) for hog in hogs),
        )
        return times, sum(viewer.errors for viewer in viewers + hogs)


async def memory(process, minutes):
    readings = []
    for _ in range(minutes):
        await asyncio.sleep(60)
        server = psutil.Process(process.pid)
        held = sum(each.memory_info().rss for each in (server, *server.children()))
        readings.append(f"{held / 2**20:.0f}")
    return readings


async def measure(address, process, minutes):
    chance = random.Random(1)
    lone = await alone(address, chance)
    base = np.percentile(lone[0], 95, axis=0)

    def report(name, times, errors):
        frame, whole = np.percentile(times, 95, axis=0)
        print(
            f"| {name} | {len(times)} | {errors} | {1e3 * frame:.0f} | {frame / base[0]:.1f}× "
            f"| {1e3 * whole:.0f} | {whole / base[1]:.1f}× |",
            flush=True,
        )

    print("| Viewers | Changes | Errors | Frame, p95 ms | Ratio | Whole trace, p95 ms | Ratio |")
    report("1", *lone)
    seconds = 60 * minutes or 40
    full, readings = await asyncio.gather(
        room(address, chance, 30, seconds), memory(process, minutes)
    )
    report("30", *full)
    report("30 and a heavy one", *await room(address, chance, 30, 40, heavy=True))
    report("100", *await room(address, chance, 100, 40))
    print(
        "Memory of the server and its workers with 30 viewers, MB, minute by minute:",
        ", ".join(readings),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    with serving() as (address, process):
        asyncio.run(measure(address, process, parser.parse_args().minutes))


if __name__ == "__main__":
    main()
