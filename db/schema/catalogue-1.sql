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

-- Both are indexed under each entry's number. Built-in entries have the low numbers, so that a search which stops
-- early has met them all. Names have an index of their own, since a single letter matches most of any text.
CREATE VIRTUAL TABLE names USING fts5 (name, scope, tokenize = 'unicode61 remove_diacritics 2', columnsize = 0);
CREATE VIRTUAL TABLE texts USING fts5 (body, tokenize = 'unicode61 remove_diacritics 2', columnsize = 0, detail = none);
CREATE VIRTUAL TABLE names_vocabulary USING fts5vocab (names, 'row');
CREATE VIRTUAL TABLE texts_vocabulary USING fts5vocab (texts, 'row');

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
