"""The text of a reply or a prompt, in the shapes that trainers and chat APIs give it.

The tool's `input/chat.rs` has the same rules, and the same test cases.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

# Whose messages are no reply. A prompt often holds a worked answer.
_OTHER_ROLES = ("user", "system", "developer", "tool")
# Where a trainer or a server puts the thinking that it has taken out of a message.
_THINKING_KEYS = ("reasoning_content", "reasoning", "thinking")


def text_of(reply: object) -> str | None:
    """Text, UTF-8, a chat message, or the last of a list of them. `None` for anything else."""
    if type(reply) not in (str, list):
        reply = _plain(reply)
    if isinstance(reply, str):
        chat = _spelt_chat(reply)
        return reply if chat is None else text_of(chat)
    if reply is None:
        return ""
    # Here and below the usual type comes first, since asking for an abstract one is slow.
    if isinstance(reply, (list, Sequence)):
        return _reply_in(reply[-1]) if reply else ""
    return _reply_in(reply)


def prompt_text(prompt: object) -> str:
    """Text, or all the messages of a chat, whoever's they are."""
    if isinstance(prompt, str):
        return prompt
    if isinstance(prompt, (list, tuple)):
        return "\n".join(map(prompt_text, prompt))
    if isinstance(prompt, (dict, Mapping)):
        return prompt_text(prompt.get("content") or prompt.get("text"))
    plain = _plain(prompt)
    return "" if plain is prompt else prompt_text(plain)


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


def _reply_in(message: object) -> str | None:
    """A message's content is text, a list of parts, or absent if it only calls a tool.

    Thinking that was taken out of it is closed, so the tag that tells the grader so is put back.
    """
    if not isinstance(message, (dict, Mapping)) or not ("role" in message or "content" in message):
        return None
    if str(message.get("role")).lower() in _OTHER_ROLES:
        return ""
    text, has_thought = message.get("content"), False
    if not isinstance(text, str):
        content = _plain(text)
        parts = content if isinstance(content, (list, tuple)) else [content]
        texts: list[Any] = [part.get("text") if isinstance(part, Mapping) else part for part in parts]
        if not all(isinstance(each, str | None) for each in texts):
            return None
        text = "".join(each or "" for each in texts)
        has_thought = any(isinstance(part, Mapping) and part.get("type") == "thinking" for part in parts)
    for key in _THINKING_KEYS:
        has_thought = has_thought or isinstance(message.get(key), str)
    return "</think>" + text if has_thought else text
