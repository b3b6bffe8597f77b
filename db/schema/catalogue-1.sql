CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    rules TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    mine INTEGER NOT NULL,
    entry TEXT NOT NULL
);

CREATE INDEX by_kind ON entries (kind, rules);

-- Each entry's names and text, under its number.
CREATE VIRTUAL TABLE words USING fts5 (names, body, tokenize = 'unicode61 remove_diacritics 2');
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (words, 'row');

CREATE TABLE facts (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- The catalogue's own undo: for each edit, import or deletion, the entries that it touched as they were before.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    before TEXT NOT NULL
);
