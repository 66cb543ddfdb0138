"""A bare python-telegram-bot app that answers each press and stores nothing.

python -m benchmarks.load.baseline TRANSPORT CONCURRENT_UPDATES
"""

import os
import sys

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, ContextTypes

from telegram_bot.client.transport import AiohttpRequest, Route


async def answer(update: Update, _context: ContextTypes.DEFAULT_TYPE) -> None:
    assert update.callback_query is not None
    await update.callback_query.answer("You voted Approve.")


if __name__ == "__main__":
    transport, concurrent_updates = sys.argv[1:]
    builder = (
        Application.builder()
        .token(os.environ["TELEGRAM_BOT_TOKEN"])
        .base_url(f"{os.environ['TELEGRAM_API_URL']}/bot")
        .concurrent_updates(int(concurrent_updates))
    )
    if transport == "aiohttp":
        request = AiohttpRequest(Route(proxy=None))
        builder.request(request).get_updates_request(request)
    app = builder.build()
    app.add_handler(CallbackQueryHandler(answer))
    app.run_polling()
