-- The state as it is now: a row for each field of the campaign, and one for each member of a collection.
CREATE TABLE parts (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- The log. A line that changed the state has a swap: the parts that it touched, as they are on its other side.
-- Undo and redo both exchange those with the current ones.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    record TEXT NOT NULL,
    swap TEXT
);

CREATE INDEX history ON steps (undone, id) WHERE swap IS NOT NULL;

-- Saved as they are typed, outside the steps, so that undo in play never touches them.
CREATE TABLE notes (
    subject TEXT PRIMARY KEY,
    text TEXT NOT NULL
);

-- What has been put on the players' screen, kept here so that the campaign opens whole on any machine.
CREATE TABLE pictures (
    key TEXT PRIMARY KEY,
    image BLOB NOT NULL
);
