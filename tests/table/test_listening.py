import asyncio
import socket

from fightlog.web.server import _listen


def test_an_accepted_connection_sends_small_writes_at_once():
    async def option_of_an_accepted_socket():
        accepted = asyncio.Queue()
        listener = _listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, writer: accepted.put_nowait(writer), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted.get()
                option = writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
        return option

    assert asyncio.run(option_of_an_accepted_socket())
