"""The text of a reply, in the shapes that trainers and chat APIs give it."""

from collections.abc import Mapping, Sequence


def text_of(reply: object) -> str | None:
    """Text, UTF-8, a chat message, or the last of a list of them. `None` for anything else."""
    if isinstance(reply, str):
        return reply
    if reply is None:
        return ""
    if isinstance(reply, bytes):
        return reply.decode(errors="replace")
    if hasattr(reply, "tolist"):  # pandas holds a conversation as an array
        return text_of(reply.tolist())
    if isinstance(reply, Sequence):
        if not reply:
            return ""
        reply = reply[-1]
    return _content(reply.get("content")) if isinstance(reply, Mapping) else None


def _content(content: object) -> str | None:
    """A message's content is text, a list of parts, or `None` if it only calls a tool."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, Sequence):
        return None
    texts = (part.get("text") if isinstance(part, Mapping) else part for part in content)
    return "".join(text for text in texts if isinstance(text, str))
