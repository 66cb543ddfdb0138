"""Many clients that ask for one address again and again, and print each status."""

import asyncio
import sys

import aiohttp


async def keep_asking(url: str, clients: int) -> None:
    async def one_client() -> None:
        while True:
            async with session.get(url) as response:
                await response.read()
                print(response.status, flush=True)

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        print("asking", flush=True)
        await asyncio.gather(*(one_client() for _ in range(clients)))


if __name__ == "__main__":
    asyncio.run(keep_asking(sys.argv[1], int(sys.argv[2])))
