"""The assistant, whatever network it speaks on. These names are the whole public surface."""

from assistant.model.messages import Address, Answer, Button, File, Incoming, Reply
from assistant.model.text import Span

__all__ = ["Address", "Answer", "Button", "File", "Incoming", "Reply", "Span"]
