"""The YAML properties at the top of a note."""

import re

import yaml

from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line

# Each line must look like YAML, since a paste may have its stat blocks between rules of dashes.
_FENCED = re.compile(
    r"\s*+---[ ]*\n(\n*+(?:[\w\"'][^:\n]*+:.*\n(?:(?:[ \t#-](?!--).*)?\n)*+)++)(?:---|\.\.\.)[ ]*$",
    re.MULTILINE,
)
_WIKI_LINK = re.compile(r"\[\[(?:.*[|/#])?(.*)\]\]")


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Each property with its value, if that is text; and the rest, whose lines keep their numbers."""
    if not (front := _FENCED.match(text)):
        return {}, text
    return _properties(front[1]), "\n" * front[0].count("\n") + text[front.end() :]


def _properties(source: str) -> dict[str, str]:
    unread = dict.fromkeys(filter(None, map(clean_line, source.split("\n"))), "")
    if len(source) > limits.FRONT_MATTER_CHARACTERS:
        return unread
    try:
        root = yaml.compose(source, yaml.SafeLoader)  # nodes, so that a name such as No stays a word
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):  # the last two for a bad escape
        return unread
    if not isinstance(root, yaml.MappingNode):
        return unread
    texts = (
        [_text(node.value) if node.id == "scalar" and not node.tag.endswith(":null") else "" for node in pair]
        for pair in root.value
    )
    return dict(texts)


def _text(value: str) -> str:
    link = _WIKI_LINK.fullmatch(value) if len(value) < 400 else None
    return clean_line(link[1] if link else value)
