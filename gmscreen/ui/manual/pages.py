"""The manual's pages: which there are, in what order, and where words stand in them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

CONTENTS = "contents.md"
"""The name of the first page, which is made from the README's table."""
FOR_DEVELOPERS = ("architecture.md", "inputs.md", "performance.md")
_MOST_FOUND = 60
_AROUND = 30, 70
_LINK = re.compile(r"!?\[([^\]]*)\]\(([^)\s]*)\)")
_PAGE_LINK = re.compile(r"\]\(([\w-]+\.md)[)#]")
_HEADING_OR_CODE = re.compile(r"^(?:(```+).*?^\1|#{1,6} +([^\n]+))", re.MULTILINE | re.DOTALL)
_MARKS = re.compile(r"^```\w*|^\|[-|: ]+\|$|[`*\\]|^\| ", re.MULTILINE)


def plain(markdown: str) -> str:
    return " ".join(_MARKS.sub("", _LINK.sub(r"\1", markdown)).replace(" |", " ·").split())


class Anchors:
    """Names a page's headings in turn, as GitHub does, so that one link works in both places."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def next(self, heading: str) -> str:
        name = re.sub(r"[^\w\- ]", "", plain(heading).lower()).replace(" ", "-")
        self._used[name] += 1
        return name if self._used[name] == 1 else f"{name}-{self._used[name] - 1}"


class Section(NamedTuple):
    address: str
    title: str
    """The page's, and then the heading."""
    text: str


class Found(NamedTuple):
    address: str
    title: str
    excerpt: str


@dataclass
class Page:
    name: str
    markdown: str

    @cached_property
    def title(self) -> str:
        first = re.search(r"^# +(.+)", self.markdown, re.MULTILINE)
        return plain(first[1]) if first else self.name

    @cached_property
    def links(self) -> list[str]:
        return list(dict.fromkeys(_PAGE_LINK.findall(self.markdown)))

    def sections(self) -> Iterator[Section]:
        headings, anchors = [each for each in _HEADING_OR_CODE.finditer(self.markdown) if each[2]], Anchors()
        ends = [*(each.start() for each in headings[1:]), len(self.markdown)]
        for heading, end in zip(headings, ends, strict=False):
            title = " ▸ ".join(dict.fromkeys((self.title, plain(heading[2]))))
            yield Section(f"{self.name}#{anchors.next(heading[2])}", title, plain(self.markdown[heading.end() : end]))


class Manual:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        files = (file for file in sorted(folder.glob("*.md")) if file.name not in FOR_DEVELOPERS)
        self.pages = {file.name: Page(file.name, file.read_text("utf-8")) for file in files}
        self.pages[CONTENTS] = Page(CONTENTS, self._contents((folder.parent / "README.md").read_text("utf-8")))

    def _contents(self, readme: str) -> str:
        """Its tables of pages, without the rows that lead only to the developers'."""
        tables = []
        for table in re.findall(r"(?:^\|.*\n?)+", readme.replace("](docs/", "]("), re.MULTILINE):
            head, rows = table.splitlines()[:2], table.splitlines()[2:]
            if kept := [row for row in rows if self.pages.keys() & _PAGE_LINK.findall(row)]:
                tables.append("\n".join((*head, *kept)))
        return "\n\n".join(("# Contents", *tables))

    def outline(self) -> list[tuple[Page, bool]]:
        """Every page, and whether it is set in. One that Contents doesn't list follows a page that links to it."""
        listed = [self.pages[name] for name in (CONTENTS, *self.pages[CONTENTS].links) if name in self.pages]
        under: dict[str, list[Page]] = {page.name: [] for page in listed}
        for name, page in self.pages.items():
            if name not in under:
                linking = [each.name for each in listed if name in each.links] or [listed[-1].name]
                under[max(linking, key=partial(_words_shared, name))].append(page)
        return [(page, page is not top) for top in listed for page in (top, *under[top.name])]

    def page(self, name: str) -> Page | None:
        """A page, or a shipped rule file as one."""
        if name in self.pages:
            return self.pages[name]
        if re.fullmatch(r"\.\./resources/rules/[\w-]+\.toml", name) and (file := self.folder / name).is_file():
            return Page(name, f"# {file.name}\n\n````\n{file.read_text('utf-8')}\n````")
        return None

    def picture(self, name: str) -> Path | None:
        file = self.folder / name
        return file if re.fullmatch(r"images/[\w-]+\.\w+", name) and file.is_file() else None

    @cached_property
    def _sections(self) -> list[tuple[Section, str, str]]:
        sections = (section for page, _ in self.outline()[1:] for section in page.sections())
        return [(each, each.title.lower(), each.text.lower()) for each in sections]

    def search(self, query: str) -> list[Found]:
        """The sections in which each word begins some word: first by their headings, then by how often."""
        words, scored = words_of(query), []
        patterns = [re.compile(rf"(?<!\w){re.escape(word)}") for word in words]
        for section, title, text in self._sections if words else ():
            if not all(word in title or word in text for word in words):
                continue
            counts = [(bool(each.search(title)), len(each.findall(text))) for each in patterns]
            if all(any(count) for count in counts):
                phrase = len(words) > 1 and " ".join(words) in f"{title} {text}"
                named, times = sum(named for named, _ in counts), min(times for _, times in counts)
                scored.append(((named, phrase, -len(title) if named == len(words) else times), section))
        scored.sort(key=lambda each: each[0], reverse=True)
        return [Found(each.address, each.title, _excerpt(each.text, patterns)) for _, each in scored[:_MOST_FOUND]]


def _words_shared(name: str, other: str) -> int:
    return len(set(Path(name).stem.split("-")) & set(Path(other).stem.split("-")))


def words_of(query: str) -> list[str]:
    return [word for each in query.lower().split() if (word := each.strip('"“”,.?!'))]


def _excerpt(text: str, patterns: list[re.Pattern[str]]) -> str:
    at = min((found.start() for each in patterns if (found := each.search(text.lower()))), default=0)
    start = text.rfind(" ", 0, max(0, at - _AROUND[0])) + 1
    end = text.find(" ", at + _AROUND[1]) % (len(text) + 1)
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
