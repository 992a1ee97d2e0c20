"""The connection to a Dask scheduler, made again when it is lost, and the list of its workers."""

import asyncio
import logging
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from typing import Any

from arena.common.addresses import is_loopback
from arena.common.errors import ArenaError
from arena.common.text import quote, shorten
from arena.execution.cluster import task
from arena.execution.cluster.machines import Machine, slow_among

try:
    import distributed
    from distributed.comm.addressing import get_address_host, parse_address
except ImportError:
    raise ArenaError(
        '--cluster needs the cluster extra. In the Dots Arena folder, run: pip install ".[cluster]"'
    ) from None

_CONNECT_SECONDS = 10
_EXAMINE_SECONDS = 60
_EXAMINE_SOON_SECONDS = 15
_EXAMINE_AGAIN_SECONDS = 600
_LOOK_SECONDS = 0.5
_SAME_EVERYWHERE = {"distributed": "Dask", "dots-arena": "Dots Arena"}


class ClusterConnection:
    """A client of the scheduler, whose `keep_looking` follows the workers as they come and go."""

    def __init__(
        self,
        address: str,
        needs_sandbox: bool,
        on_connect: Callable[[Any], None],
        on_change: Callable[[], None],
        on_notice: Callable[[str], None],
    ) -> None:
        self.client: Any = None
        self.machines: dict[str, Machine] = {}
        self.fault: str | None = None
        """Why there is no scheduler just now."""
        self._address = address
        self._needs_sandbox = needs_sandbox
        self._on_connect = on_connect
        self._on_change = on_change
        self._on_notice = on_notice
        self._examinations: dict[Machine, asyncio.Task[None]] = {}

    async def connect(self) -> None:
        """Connect to the scheduler, or raise ArenaError with the reason why it will not do."""
        # Its faults reach us as errors, and we compare the versions ourselves.
        for name in ("distributed", "distributed.client", "tornado"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)
        is_file = self._address.endswith(".json")
        where = {"scheduler_file" if is_file else "address": self._address}
        try:
            if not is_file:
                refuse_open_cluster(self._address)
            async with asyncio.timeout(_CONNECT_SECONDS + 1):
                self.client = distributed.Client(  # type: ignore[no-untyped-call]
                    **where, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False
                )
                await self.client
                # One that was reached on loopback may listen on the network too.
                refuse_open_cluster((await self.client.scheduler.identity())["address"])
                mismatch = await self._mismatch(self.client.run_on_scheduler)
        except Exception as error:
            await self.close()
            if isinstance(error, ArenaError):
                raise
            raise ArenaError(self._why_unreachable(error)) from error
        if mismatch:
            await self.close()
            raise ArenaError(f"The scheduler at {self._address} {mismatch}")
        self._on_connect(self.client)

    async def close(self) -> None:
        for address in list(self.machines):
            self._drop(address)
        client, self.client = self.client, None
        with suppress(Exception):
            async with asyncio.timeout(_CONNECT_SECONDS):
                await (client.close(timeout=_CONNECT_SECONDS) if client else asyncio.sleep(0))

    async def keep_looking(self) -> None:
        while True:
            try:
                if self.client is None:
                    await self.connect()
                    self.fault = None
                    self._on_notice("The cluster's scheduler is back.")
                await self._look()
            except ArenaError as error:
                if self.fault is None:
                    self._on_notice(f"{error} Its games will be played again.")
                self.fault = str(error)
                await self.close()
            self._on_change()
            await asyncio.sleep(_LOOK_SECONDS)

    async def _look(self) -> None:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                is_running = self.client.status == "running"
                threads = await self.client.nthreads() if is_running else None
        except Exception:
            threads = None
        if threads is None:
            raise ArenaError(f"The scheduler at {self._address} has stopped answering.")
        for address in self.machines.keys() - threads.keys():
            self._drop(address)
        for address in threads.keys() - self.machines.keys():
            machine = self.machines[address] = Machine(address, threads[address])
            self._examinations[machine] = asyncio.create_task(self._keep_examining(machine))

    def _drop(self, address: str) -> None:
        machine = self.machines.pop(address)
        machine.lost.set()
        self._examinations.pop(machine).cancel()

    async def _keep_examining(self, machine: Machine) -> None:
        while True:
            try:
                async with asyncio.timeout(_EXAMINE_SECONDS):
                    problem = await self._examine(machine)
                is_settled = len(machine.timings) != 1
            except Exception as error:
                await asyncio.sleep(4 * _LOOK_SECONDS)  # most likely it is leaving
                problem, is_settled = f"cannot be used: {first_line(error)}", False
            self._note(machine, problem)
            await asyncio.sleep(_EXAMINE_AGAIN_SECONDS if is_settled else _EXAMINE_SOON_SECONDS)

    async def _examine(self, machine: Machine) -> str | None:
        async def run(*call: Any) -> Any:
            return (await self.client.run(*call, workers=[machine.address]))[machine.address]

        if mismatch := await self._mismatch(run):
            return mismatch
        no_sandbox, seconds = await run(task.examine)
        machine.timings = [*machine.timings[-1:], seconds]
        if no_sandbox and self._needs_sandbox:
            return f"cannot sandbox, so it gets no entrant's code. {no_sandbox}"
        return None

    def _note(self, machine: Machine, problem: str | None) -> None:
        said = problem and f"The worker {machine.address} {problem}"
        if said and said != machine.problem:
            self._on_notice(said)
        machine.problem, machine.is_examined = said, True
        self._name_the_slow()
        self._on_change()

    def _name_the_slow(self) -> None:
        slow = slow_among(self.machines.values())
        for machine in self.machines.values():
            if machine in slow and not machine.is_slow:
                self._on_notice(
                    f"The worker {machine.address} is {slow[machine]:.1f} times as slow as is "
                    "usual in this cluster, so bots think less deeply there. Stop it, or free it."
                )
            machine.is_slow = machine in slow

    @staticmethod
    async def _mismatch(run: Callable[..., Any]) -> str | None:
        """Say how a machine's versions differ from ours, if they do."""
        # It is asked with a function of the standard library, which any version can run.
        remedy = "Install the same version everywhere."
        for package, title in _SAME_EVERYWHERE.items():
            try:
                found = await run(metadata.version, package)
            except metadata.PackageNotFoundError:
                return f"lacks {title}. {remedy}"
            if found != metadata.version(package):
                return (
                    f"has {title} {found}, and this machine {metadata.version(package)}. {remedy}"
                )
        return None

    def _why_unreachable(self, error: Exception) -> str:
        address = quote(self._address)
        if self._address.startswith("tls://") or self._address.endswith(".json"):
            return (
                f"No Dask scheduler answers at {address} ({first_line(error)}). Check the address, "
                "and that DASK_CONFIG names the same file from `arena cluster-key` here as there."
            )
        if isinstance(error, OSError | ValueError):
            return (
                f"No Dask scheduler answers at {address}. Give the address that "
                "`dask scheduler` prints, like tls://HOST:8786."
            )
        return (
            f"The scheduler at {address} cannot be used ({first_line(error)}). "
            f"Check that it has Dask {metadata.version('distributed')}, as this machine has."
        )


def refuse_open_cluster(address: str) -> None:
    """Raise ArenaError if a scheduler at this address takes orders from anybody on its network."""
    scheme, _ = parse_address(address)
    if scheme not in ("tls", "wss") and not is_loopback(get_address_host(address)):
        raise ArenaError(
            f"The scheduler at {quote(address)} has no TLS, so anybody on its network can run code "
            "as you. Make a key with `arena cluster-key FILE`, name that in DASK_CONFIG, and start "
            "the cluster again with --protocol tls."
        )


def first_line(error: BaseException) -> str:
    return shorten(str(error).strip().partition("\n")[0], 200) or type(error).__name__
