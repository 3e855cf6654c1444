"""The text of a reply, in the shapes that trainers and chat APIs give it.

The tool's `input/chat.rs` has the same rules, and the same test cases.
"""

import json
from collections.abc import Mapping, Sequence

# Whose messages are no reply. A prompt often holds a worked answer.
_OTHER_ROLES = ("user", "system", "developer", "tool")


def text_of(reply: object) -> str | None:
    """Text, UTF-8, a chat message, or the last of a list of them. `None` for anything else."""
    reply = _plain(reply)
    if isinstance(reply, str):
        chat = _spelt_chat(reply)
        return reply if chat is None else text_of(chat)
    if reply is None:
        return ""
    if isinstance(reply, Sequence):
        return _content(reply[-1]) if reply else ""
    return _content(reply)


def _plain(value: object) -> object:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    # pandas holds a list as an array.
    return value.tolist() if hasattr(value, "tolist") else value


def _spelt_chat(text: str) -> object:
    """The chat that the text is the JSON of. `None` for a reply, even one that is JSON."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:
        chat = json.loads(text)
    except (ValueError, RecursionError):
        return None
    messages = chat if isinstance(chat, list) else [chat]
    return chat if any(isinstance(each, dict) and ("role" in each or "from" in each) for each in messages) else None


def _content(message: object) -> str | None:
    """A message's content is text, a list of parts, or absent if it only calls a tool."""
    if not isinstance(message, Mapping) or not ("role" in message or "content" in message):
        return None
    if str(message.get("role")).lower() in _OTHER_ROLES:
        return ""
    content = _plain(message.get("content"))
    if isinstance(content, list | tuple):
        texts = [part.get("text") if isinstance(part, Mapping) else part for part in content]
    else:
        texts = [content]
    return "".join(text or "" for text in texts) if all(isinstance(text, str | None) for text in texts) else None
