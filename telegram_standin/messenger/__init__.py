"""The side that people use: users, chats, messages and presses."""
