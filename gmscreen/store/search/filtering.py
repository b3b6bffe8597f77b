"""Narrowing the catalogue to what has every word: by word beginnings, in names before text, forgiving a typo."""

from collections.abc import Sequence
from string import ascii_lowercase

from gmscreen.game.names import BEGINNING, WHOLE, fit, fold
from gmscreen.store.search.indexing import BUILT_IN, EDGE, OWN, tag
from gmscreen.store.search.question import MOST_TERMS
from gmscreen.store.search.vocabulary import Query, Vocabulary
from gmscreen.store.search.words import words_of

# Of more matches than this, the later ones are never ranked. One more letter will bring them within reach.
_MOST_RANKED = 400


def scope(kinds: Sequence[str], rules: str = "", mine: bool = False) -> tuple[str, list[object]]:
    """A condition on the entries, and its values."""
    clauses = [f"kind IN ({', '.join('?' * len(kinds))})"] if kinds else []
    clauses += (["rules = ?"] if rules else []) + (["mine"] if mine else [])
    return " AND ".join(clauses) or "1", [*kinds, *([rules] if rules else [])]


class Filter:
    """Finds entries' numbers in one edition of the catalogue."""

    def __init__(self, query: Query, known: Vocabulary) -> None:
        self._query, self._known = query, known

    def named(self, text: str, kinds: Sequence[str], whole: bool) -> list[int]:
        typed = fold(text)
        if not any(map(str.isalnum, typed)):
            return self._spelt_out(text, kinds)
        query = f'"{EDGE}{typed}{EDGE}"' if whole else f'"{typed}"*'
        return [number for number, _, _ in self._by_name(query, typed, kinds)]

    def begins_a_name(self, typed: str) -> bool:
        query = f'name: "{EDGE}{typed}"*'
        return not any(map(str.isalnum, typed)) or bool(self._query("SELECT 1 FROM names(?) LIMIT 1", query))

    def begun(self, typed: str, first: str, limit: int, kinds: Sequence[str] = ()) -> list[int]:
        """Those with a name that begins with some folded text: the game `first`, its statuses, then the shortest."""
        own, status = tag("r", first), tag("k", "status")
        words = [[word] for word in typed.split() if word.isalnum()][:MOST_TERMS]
        rows = self._by_name(_every(words), typed, kinds) if words else []
        rows = [row for row in rows if f"{EDGE}{words[0][0]}" in row[2]]
        rows.sort(key=lambda row: (not row[1].endswith(own), not row[1].startswith(status), row[2].find(EDGE, 1)))
        return [row[0] for row in rows[:limit]]

    def find(self, text: str, games: tuple[str, str], limit: int, kind: str, rules: str) -> list[int]:
        """Of those that fit alike, those of the two `games` come first, in that order."""
        words, kinds = [word for word in fold(text).split() if word.isalnum()][:MOST_TERMS], [kind] if kind else []
        if not words:
            return self._spelt_out(text, kinds)
        found = self._find([[word] for word in words], games, limit, kinds, rules)
        return found or self._find([self._spellings(word) for word in words], games, limit, kinds, rules)

    def _spellings(self, word: str) -> list[str]:
        known = self._known
        return [word] if known.knows(word) else known.finished(word) or known.mended(word) or [word]

    def _spelt_out(self, name: str, kinds: Sequence[str]) -> list[int]:
        """A name that is all punctuation has no words to index."""
        where, values = scope(kinds)
        return [
            row[0]
            for row in self._query(f"SELECT number FROM entries WHERE name = ? AND {where}", name.strip(), *values)
        ]

    def _by_name(self, query: str, typed: str, kinds: Sequence[str], rules: str = "") -> list[tuple[int, str, str]]:
        """The number, the scope and the folded names of each match."""
        within = f" AND scope: ({' OR '.join(tag('k', kind) for kind in kinds)})" if kinds else ""
        within += f" AND scope: {tag('r', rules)}" if rules else ""
        sql = "SELECT rowid, scope, name FROM names WHERE names MATCH ? LIMIT ?"
        rows = self._query(sql, f"name: ({query}){within}", _MOST_RANKED)
        # However many begin like it, the one of that very name is not to be missed.
        if len(rows) == _MOST_RANKED:
            rows = [*rows, *self._query(sql, f'name: "{EDGE}{typed}{EDGE}"{within}', _MOST_RANKED)]
        return list(dict.fromkeys(rows))

    def _find(
        self, words: list[list[str]], games: tuple[str, str], limit: int, kinds: Sequence[str], rules: str
    ) -> list[int]:
        typed, (own, kindred) = " ".join(ways[0] for ways in words), (tag("r", game) for game in games)

        def closeness(row: tuple[int, str, str]) -> tuple[bool, bool, int, int, bool]:
            names = row[2].split(EDGE)[1:-1]
            tier = min(fit(typed, name) for name in names)
            is_ours = row[1].endswith((own, kindred))
            return tier != WHOLE, not is_ours, max(tier, BEGINNING), len(names[0]), not row[1].endswith(own)

        numbers = [row[0] for row in sorted(self._by_name(_every(words), typed, kinds, rules), key=closeness)]
        # The first letter of a further word would match nearly any text, and take the longest of all to look up.
        words = words[:-1] if len(words) > 1 and words[-1][0] in set(ascii_lowercase) else words
        in_text = _every([[" ".join(words_of(way)) for way in ways] for ways in words])
        where, values = scope(kinds, rules)
        for table in (BUILT_IN, OWN) if len(numbers) < limit else ():
            sql = f"SELECT number, rules FROM {table}(?) CROSS JOIN entries ON number = {table}.rowid WHERE {where}"
            rows = self._query(f"{sql} LIMIT ?", f"{{name keywords body}}: ({in_text})", *values, _MOST_RANKED)
            numbers += [number for number, game in sorted(rows, key=lambda row: row[1] not in games)]
        return list(dict.fromkeys(numbers))[:limit]


def _every(words: list[list[str]]) -> str:
    return " AND ".join("(" + " OR ".join(f'"{way}"*' for way in ways) + ")" for ways in words)
