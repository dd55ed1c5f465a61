"""A paste or a note as plain lines, without the Markdown that it may be written in."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from events.errors import Refusal
from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line, is_rule

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_INLINE_MARK = re.compile(r"[*_\[<`\\&]|~~")
# A dash for a missing figure is no bullet, so a line must have a letter.
_BLOCK_MARK = re.compile(r"(?:[>#]|\[[^\[\]^]+\]: |(?:[-+*]|\d+[.)]) (?=.*[^\W\d_]))")
_MARK = re.compile(rf"{_INLINE_MARK.pattern}|>|[-+.)] ")
_FRONT_MATTER = re.compile(
    r"\s*+---[ ]*\n((?:[\w-][\w -]*+:.*\n(?:(?:[ \t#-](?!--).*)?\n)*+)++)(?:---|\.\.\.)[ ]*$", re.MULTILINE
)
# What note-taking programs add to Markdown: [[target|shown]] links, and things that are not for reading,
# which are embedded files, callouts, footnote marks and tick boxes.
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\||[^\[\]|]*[/#])?([^\[\]]*)\]\]")
_NO_TEXT = re.compile(r"!\[\[[^\[\]]*\]\]|\[[!^][\w-]+\][+-]?|\[[ xX]\](?= )")
# A comment may begin in one paragraph and end in another, so it is taken out before the parser sees them.
_COMMENT = re.compile(r"(?<![%0-9])%%(?!%)(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_HIGHLIGHT = re.compile(r"(?<!=)==(\w[^=]*)==")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|mark|font|small|sup|sub|a|p|div|center|img)\b", re.IGNORECASE)
_RULED_TITLE = re.compile(r"[-=_\u2500-\u257f]++ ?([^\W\d_].*?) ?(?<![-=_\u2500-\u257f])[-=_\u2500-\u257f]++")
RULED_LEVEL = 7  # of a heading such as ---SKILLS---, below all of Markdown's own


class Line(NamedTuple):
    number: int  # in the file, for messages
    text: str
    level: int = 0  # of a heading
    is_item: bool = False  # it begins with a bullet, or is a row of a table
    is_italic: bool = False
    is_bold: bool = False
    depth: int = 0  # of the lists and quotes around it
    cells: tuple[str, ...] = ()  # of a table's row


class Note(NamedTuple):
    lines: list[Line]
    properties: dict[str, str]  # the front matter's
    hidden: list[str]  # what is struck out, or in a comment


def read_note(text: str, source: str) -> Note:
    note = Note([], {}, [])
    if front := _FRONT_MATTER.match(text):
        pairs = (line.partition(":") for line in front[1].split("\n") if line[:1].isalnum())
        note.properties.update((key.strip(), clean_line(value).strip("\"'")) for key, _, value in pairs)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    raw = _COMMENT.sub(lambda comment: _hide(comment, note), text).split("\n")
    lines = [Line(number, clean_line(line)) for number, line in enumerate(raw, 1)]
    lines = [line._replace(text="") if is_rule(line.text) else line for line in lines]
    marked = [text if _BLOCK_MARK.match(text) or _INLINE_MARK.search(text) else "" for _, text, *_ in lines]
    if not any(marked):
        return note._replace(lines=[_tidied(line) for line in lines])
    _check_size("\n".join(marked), source)
    links: dict[str, Any] = {}  # the parser keeps the targets of [text][1] here
    for line in _in_blocks(lines, raw, links):
        shown = _shown(line, note, links) if _INLINE_MARK.search(line.text) else [line]
        note.lines.extend(map(_tidied, shown))
    return note


def _hide(comment: re.Match[str], note: Note) -> str:
    """Its line ends stay, so that the lines keep their numbers."""
    note.hidden.extend(filter(None, map(clean_line, (comment[1] or comment[2] or "").split("\n"))))
    return "\n" * comment[0].count("\n")


def _check_size(marked: str, source: str) -> None:
    most = limits.MARKDOWN_MARKS
    if len(marked) > limits.MARKDOWN_CHARACTERS or _MARK.subn("", marked, count=most + 1)[1] > most:
        raise Refusal(
            f"{source} is past the limit of {most:,} Markdown marks, or of {limits.MARKDOWN_CHARACTERS:,} "
            "characters in the lines that have them. Split it."
        )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Pastes are indented and fenced at random, so nothing is code. Tables stay as lines, since the parser
    # would drop a row's surplus figures without a word. `_shown` parses the inside of each line.
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.disable(["code", "fence", "html_block", "lheading", "inline"])
    parser.inline.ruler.before("link", "notes", _note_syntax)
    return parser


def _in_blocks(lines: list[Line], raw: list[str], links: dict[str, Any]) -> list[Line]:
    """The lines without the marks of quotes, lists and headings. The parser is spared the others."""
    # Quotes are stripped here too, for those that are empty or nested deeper than the parser goes.
    plain = [line._replace(text=line.text.lstrip("> ")) for line in lines]
    outer, inner = "", ""
    indented = (
        re.split(r"[^ \t]", whole[:40])[0] + line.text if _BLOCK_MARK.match(line.text) else ""
        for line, whole in zip(lines, raw, strict=True)
    )
    for token in _parser().parse("\n".join(indented), links):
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


def _note_syntax(state: "StateInline", silent: bool) -> bool:
    for pattern, kind in ((_NO_TEXT, "nothing"), (_WIKI_LINK, "text")):
        if found := pattern.match(state.src, state.pos, min(state.posMax, state.pos + 400)):
            if not silent:
                state.push(kind, "", 0).content = "".join(filter(None, found.groups()))
            state.pos = found.end()
            return True
    return False


def _shown(line: Line, note: Note, links: dict[str, Any]) -> list[Line]:
    """What a reader would see of a line, which a <br> makes into several."""
    tokens = _parser().inline.parse(line.text, _parser(), links, [])
    text, is_struck = [], False
    for token in tokens:
        if token.type in ("s_open", "s_close"):
            is_struck = token.type == "s_open"
        elif is_struck and token.content:
            note.hidden.append(token.content.strip())
        elif token.type == "html_inline" and token.content.lower().startswith("<br"):
            text.append("\n")
        elif token.type != "image" and not (token.type == "html_inline" and _TAG.match(token.content)):
            text.append(token.content)
    kinds = [token.type for token in tokens if token.type != "text" or token.content]
    line = line._replace(
        is_italic=kinds[:1] + kinds[-1:] == ["em_open", "em_close"] and "strong_open" not in kinds,
        is_bold=kinds == ["strong_open", "text", "strong_close"],
    )
    return [line._replace(text=clean_line(part)) for part in "".join(text).split("\n")]


def _tidied(line: Line) -> Line:
    """Without what Markdown would not accept, such as the bold of **Skills:**Dodge."""
    text = "" if is_rule(line.text) else _HIGHLIGHT.sub(r"\1", line.text.replace("**", "").removesuffix("\\"))
    if text.startswith("|"):
        cells = tuple(cell.strip() for cell in text[1:].removesuffix("|").split("|"))
        line, text = line._replace(is_item=True, cells=cells), " ".join(cells)
    text = " ".join(text.split())
    if len(text) < 200 and (ruled := _RULED_TITLE.fullmatch(text)):
        return line._replace(text=ruled[1], level=line.level or RULED_LEVEL)
    if text.startswith(("•", "·", "▪")):
        return line._replace(text=text[1:].strip(), is_item=True)
    return line._replace(text=text)
