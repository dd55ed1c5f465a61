"""What a reader would see of a note's Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from fightlog.readers.formats.values import clean_line
from fightlog.readers.rosters.blocks.line import BLOCK_MARK, BREAK, INLINE_MARK, LITERAL_PIPE, Line

# What note-taking programs add to Markdown. Each group is named for its token's type, and holds its content.
_EXTENSIONS = re.compile(
    r"""
      !\[\[[^\[\]\n]*\]\]                                              # an embedded file
    | ^\[\^[\w-]+\]:(?P<footnote>.*) | \^\[(?P<aside>[^\[\]\n]*)\]
    | \[[!^][\w-]+\][+-]? | \[[ xX]\](?=[ ])                           # callout, footnote mark, tick box
    | (?<!\S)(?:\^[\w-]+|\{\#[\w-]+\})$                                # the id of a block or a heading
    | (?<=[^=\s])==(?!=) | (?<!=)==(?=[^=\s])                          # either end of a highlight
    | \[\[(?:[^\[\]|\n]*\||[^\[\]|\n]*[/\#])?(?P<link>[^\[\]\n]*)\]\]  # [[target|shown]]
    | \[(?P<field>\w[^\[\]:\n]*::[^\[\]\n]*)\]                         # [key:: value]
    | (?<=\d)(?P<percent>%%)(?!.*%%)                                   # a slip, unless it ends a comment
    | (?<!%)(?P<comment>%%(?!%)|<!--|-->)
    | (?P<stray><(?!.*>)|(?P<ticks>`++)(?!.*[^`](?P=ticks)(?!`)))      # unclosed, so that it joins no lines
    """,
    re.VERBOSE | re.MULTILINE,
)
_PARAGRAPH_LINES = 50  # so that one asterisk in a pasted book does not send all of it through the parser
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}
_TAG = re.compile(r"<(/?)([a-z0-9]+)[\s/>]", re.IGNORECASE)
_STYLES = {"s": "s", "del": "s", "strike": "s", "em": "em", "i": "em", "strong": "strong", "b": "strong"}
# What stands for the start of each other HTML element. Anything else in angle brackets is the user's text.
_ELEMENTS = {
    **dict.fromkeys(["u", "span", "mark", "font", "small", "sup", "sub", "a", "center", "img"], ""),
    **dict.fromkeys(["p", "div", "aside", "details", "summary", "ul", "ol", "table", "thead", "tbody"], ""),
    "br": BREAK,
    "li": f"{BREAK}• ",
    "tr": "\n",
    "th": "|",
    "td": "|",
}


def _extensions(state: StateInline, silent: bool) -> bool:
    if not (found := _EXTENSIONS.match(state.src, state.pos, min(state.posMax, state.pos + 400))):
        return False
    if not silent and found.lastgroup:
        state.push(found.lastgroup, "", 0).content = found[found.lastgroup]
    state.pos = found.end()
    return True


# Pastes are indented and fenced at random, so nothing is code. Rows are cut into cells afterwards, since the
# parser's tables would drop a row's surplus figures without a word.
_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_PARSER.disable(["code", "fence", "html_block", "lheading", "inline"])
_PARSER.inline.ruler.before("backticks", "extensions", _extensions)


def without_markdown(lines: list[Line], raw: list[str]) -> tuple[list[Line], list[str]]:
    """The lines as they show, and the texts that don't. `raw` has the lines with their indents."""
    links: dict[str, Any] = {}  # the parser keeps the targets of [text][1] here
    paragraphs = list(_paragraphs(_in_blocks(lines, raw, links)))
    reader = _Reader(links)
    return [line for each in paragraphs for line in reader.read(each)], reader.hidden


def _in_blocks(lines: list[Line], raw: list[str], links: dict[str, Any]) -> list[Line]:
    """The lines without the marks of quotes, lists and headings. The parser is spared the others."""
    # Quotes are stripped here too, for those that are empty or nested deeper than the parser goes.
    plain = [line._replace(text=line.text.lstrip("> ")) for line in lines]
    outer, inner = "", ""
    indented = (
        re.split(r"[^ \t]", whole[:40])[0] + line.text if BLOCK_MARK.match(line.text) else ""
        for line, whole in zip(lines, raw, strict=True)
    )
    for token in _PARSER.parse("\n".join(indented), links):
        if token.type == "inline" and token.map:
            level = int(inner[1]) if inner.startswith("h") else 0
            for at, part in enumerate(token.content.split("\n"), token.map[0]):
                is_item = outer == "li" and at == token.map[0]
                plain[at] = Line(at + 1, part.strip(), level, is_item, depth=token.level)
        outer, inner = inner, token.tag
    for target in links.get("references", {}).values():
        if re.search(r"[/.#]\w", target["href"]):  # unlike that of [Armour]: 2
            plain[target["map"][0]] = Line(target["map"][0] + 1, "")
    return plain


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """The runs of lines over which emphasis, a link or a striking out may wrap."""
    start = 0
    for at, line in enumerate(lines[1:], 1):
        is_apart = any(each.level or each.text[:1] in ("", "|") for each in (lines[at - 1], line))
        if is_apart or line.is_item or at - start == _PARAGRAPH_LINES:
            yield lines[start:at]
            start = at
    yield lines[start:]


@dataclass
class _Parts:
    """Of one line."""

    shown: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    styles: list[set[str]] = field(default_factory=list)  # of each part that shows something


class _Reader:
    """Takes the paragraphs in order, since a comment may begin in one and end in another."""

    def __init__(self, links: dict[str, Any]) -> None:
        self.hidden: list[str] = []
        self._links = links
        self._comment_end = ""

    def read(self, paragraph: list[Line]) -> Iterator[Line]:
        text = "\n".join(line.text for line in paragraph)
        if not self._comment_end and not INLINE_MARK.search(text):
            yield from paragraph
            return
        if self._comment_end not in text:
            self.hidden += filter(None, text.split("\n"))
            yield Line(paragraph[0].number, "")
            return
        tokens = _PARSER.inline.parse(text, _PARSER, self._links, [])
        for line, parts in zip(paragraph, self._lines(tokens), strict=False):  # a link's title may wrap
            self.hidden += filter(None, map(clean_line, "".join(parts.hidden).split("\n")))
            styles = parts.styles or [set()]
            is_bold = all("strong" in each for each in styles)
            is_italic = "em" in styles[0] & styles[-1] and not any("strong" in each for each in styles)
            for shown in "".join(parts.shown).strip("\n").split("\n"):
                yield line._replace(text=shown.strip(" "), is_bold=is_bold, is_italic=is_italic)

    def _lines(self, tokens: list[Token]) -> Iterator[_Parts]:
        parts, depths = _Parts(), Counter[str]()
        for token in tokens:
            style, nesting, text = _meaning(token)
            if token.type in ("softbreak", "hardbreak"):
                yield parts
                parts = _Parts()
            elif style:
                depths[style] = max(0, depths[style] + nesting)
            elif self._is_comment_mark(token):
                parts.hidden.append("\n")
            elif self._comment_end or depths["s"] or token.type in ("footnote", "aside"):
                parts.hidden.append(text)
            elif text:
                parts.shown.append(text)
                parts.hidden.append("\n")
                parts.styles += [set(+depths)] if text.strip() else []
        yield parts

    def _is_comment_mark(self, token: Token) -> bool:
        if token.type in ("comment", "percent") and token.content == self._comment_end:
            self._comment_end = ""
        elif token.type == "comment" and not self._comment_end and token.content in _COMMENT_ENDS:
            self._comment_end = _COMMENT_ENDS[token.content]
        else:
            return False
        return True


def _meaning(token: Token) -> tuple[str, int, str]:
    """The style that a token begins (1) or ends (-1), or else its text."""
    if token.nesting:
        return _STYLES.get(token.tag, ""), token.nesting, ""
    if token.type == "html_inline" and (tag := _TAG.match(token.content)):
        is_end, name = bool(tag[1]), tag[2].lower()
        if name in _STYLES:
            return _STYLES[name], -1 if is_end else 1, ""
        if name in _ELEMENTS:
            return "", 0, "" if is_end and name != "br" else _ELEMENTS[name]
    if token.type == "image":
        return "", 0, ""
    return "", 0, token.content if token.type == "text" else token.content.replace("|", LITERAL_PIPE)
