package store

import (
	"context"
	"database/sql"
	"fmt"
)

// migrations[n] takes the file from version n to n+1. Once released, an entry never changes.
var migrations = []string{
	`CREATE TABLE turns (
		id      INTEGER PRIMARY KEY,
		at      INTEGER NOT NULL, -- Unix milliseconds, as are all times
		heard   TEXT NOT NULL,
		think   TEXT NOT NULL,
		reply   TEXT NOT NULL,
		actions TEXT NOT NULL,    -- JSON
		outcome TEXT NOT NULL,
		timings TEXT NOT NULL     -- JSON
	);
	CREATE TABLE timers (
		id      INTEGER PRIMARY KEY,
		label   TEXT NOT NULL,
		seconds INTEGER NOT NULL,
		due     INTEGER NOT NULL
	);
	CREATE TABLE journal (
		id      INTEGER PRIMARY KEY,
		at      INTEGER NOT NULL,
		kind    TEXT NOT NULL,
		summary TEXT NOT NULL,
		details TEXT NOT NULL,    -- JSON
		content BLOB
	);
	CREATE TABLE context (
		id      INTEGER PRIMARY KEY AUTOINCREMENT,
		at      INTEGER NOT NULL,
		outside INTEGER NOT NULL,
		content TEXT NOT NULL     -- JSON
	);
	CREATE TABLE facts (
		id     INTEGER PRIMARY KEY,
		at     INTEGER NOT NULL,
		text   TEXT NOT NULL UNIQUE,
		vector BLOB               -- float32, little-endian
	);
	CREATE VIRTUAL TABLE facts_index USING fts5 (text, tokenize = 'porter unicode61');
	INSERT INTO facts_index (facts_index, rank) VALUES ('secure-delete', 1);
	CREATE TRIGGER fact_added AFTER INSERT ON facts BEGIN INSERT INTO facts_index (rowid, text) VALUES (new.id, new.text); END;
	CREATE TRIGGER fact_deleted AFTER DELETE ON facts BEGIN DELETE FROM facts_index WHERE rowid = old.id; END;
	CREATE INDEX turns_by_time ON turns (at)`,

	`ALTER TABLE timers ADD kind TEXT NOT NULL DEFAULT 'timer';
	ALTER TABLE timers ADD civil INTEGER NOT NULL DEFAULT 0; -- due is the wall clock's reading, written as if in UTC
	ALTER TABLE timers ADD repeat TEXT NOT NULL DEFAULT '{}';
	ALTER TABLE timers ADD until INTEGER;
	ALTER TABLE timers ADD ringing INTEGER NOT NULL DEFAULT 0`,

	`ALTER TABLE journal ADD older INTEGER NOT NULL DEFAULT 0; -- Jarvis has done something else since
	ALTER TABLE timers ADD series INTEGER NOT NULL DEFAULT 0; -- 0 stands for the id
	ALTER TABLE timers ADD skipped TEXT NOT NULL DEFAULT 'null'; -- JSON
	UPDATE journal SET older = 1`,

	`ALTER TABLE timers ADD paused INTEGER NOT NULL DEFAULT 0; -- the milliseconds that are left of a paused countdown
	DELETE FROM journal WHERE kind = 'timers';` + repeatsAsRules,

	`ALTER TABLE turns ADD markdown INTEGER NOT NULL DEFAULT 0;
	CREATE VIRTUAL TABLE turns_index USING fts5 (words, tokenize = ascii, content = '', contentless_delete = 1, prefix = '1 2 3');
	CREATE TABLE turns_to_index (id INTEGER PRIMARY KEY); -- their words are normalised in Go
	INSERT INTO turns_to_index SELECT id FROM turns;
	CREATE TRIGGER turn_put AFTER INSERT ON turns BEGIN
		DELETE FROM turns_index WHERE rowid = new.id;
		INSERT OR IGNORE INTO turns_to_index VALUES (new.id);
	END;
	CREATE TRIGGER turn_deleted AFTER DELETE ON turns BEGIN
		DELETE FROM turns_index WHERE rowid = old.id;
		DELETE FROM turns_to_index WHERE id = old.id;
	END`,
}

// repeatsAsRules rewrites each repeat that is still JSON as an RRULE, which also holds its end.
const repeatsAsRules = `UPDATE timers SET until = NULL, repeat = coalesce(CASE
	WHEN repeat ->> 'seconds' % 86400 = 0 THEN 'FREQ=DAILY;INTERVAL=' || (repeat ->> 'seconds' / 86400)
	WHEN repeat ->> 'seconds' THEN 'FREQ=SECONDLY;INTERVAL=' || (repeat ->> 'seconds')
	WHEN repeat ->> 'months' THEN
		iif(repeat ->> 'months' = 12, 'FREQ=YEARLY;BYMONTH=' || (0 + strftime('%m', due / 1000, 'unixepoch')), 'FREQ=MONTHLY') ||
		';BYMONTHDAY=' || iif(repeat ->> 'day' > 28,
			substr('28,29,30,31', 1, 3 * (repeat ->> 'day' - 27) - 1) || ';BYSETPOS=-1', repeat ->> 'day')
	WHEN repeat ->> 'days' = 127 THEN 'FREQ=DAILY'
	WHEN repeat ->> 'days' THEN 'FREQ=WEEKLY;BYDAY=' || (
		SELECT group_concat(value) FROM json_each('["SU","MO","TU","WE","TH","FR","SA"]') WHERE (repeat ->> 'days') >> key & 1)
	END || coalesce(strftime(';UNTIL=%Y%m%dT235959Z', until / 1000, 'unixepoch'), ''), '')
	WHERE repeat LIKE '{%'`

func migrate(ctx context.Context, db *sql.DB) error {
	var version int
	if err := db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version < 0 || version > len(migrations) {
		return replies.Say("newer").Int("found", version).Int("known", len(migrations)).Err()
	}
	for ; version < len(migrations); version++ {
		step := fmt.Sprintf("BEGIN; %s; PRAGMA user_version = %d; COMMIT", migrations[version], version+1)
		if _, err := db.ExecContext(ctx, step); err != nil {
			return replies.Say("not_upgraded").Int("version", version+1).Because(err).Err()
		}
	}
	return nil
}
