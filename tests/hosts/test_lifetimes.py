"""A kernel outlives its page by a set wait. The tests make each look, so no clock is involved."""

import asyncio

import pytest

from ggt.errors import InputError
from ggt.hosts.kernels import PINGS, PageKernels, ThisPython


def test_a_kernel_waits_for_its_page_and_then_ends(tmp_path, monkeypatch):
    monkeypatch.delenv("GGT_KERNEL_WAIT", raising=False)

    async def story():
        kernels = PageKernels(kernel_spec_manager=ThisPython(), connection_dir=str(tmp_path))
        kernels.initialize_culler = lambda: None
        kernel = await kernels.start_kernel()

        async def survives(seconds):
            for _look in range(seconds // kernels.cull_interval):
                await kernels.cull_kernels()
            return kernel in kernels

        try:
            for _nap in range(2):
                kernels.notify_connect(kernel)
                assert await survives(3600), "an idle page"
                kernels.notify_disconnect(kernel)
                assert await survives(60), "a phone that sleeps for a minute"
            unnoticed = 3 * PINGS["ws_ping_interval"] // 1000
            assert not await survives(120 - unnoticed - 60)
        finally:
            await kernels.shutdown_all(now=True)

    asyncio.run(story())


@pytest.mark.parametrize("wait", ["0", "-5", "soon", "1.5"])
def test_a_bad_wait_is_refused(monkeypatch, wait):
    monkeypatch.setenv("GGT_KERNEL_WAIT", wait)
    with pytest.raises(InputError, match="GGT_KERNEL_WAIT must be a whole number"):
        PageKernels()
