"""The database's layout. `PRAGMA user_version` counts the migrations that it has been through.

To change the layout, append a migration. Never edit one that has been released.
"""

import sqlite3
from collections.abc import Sequence
from hashlib import sha256

from nox_server.storage.tournaments import stored_points

APPLICATION_ID = int.from_bytes(b"Nox!", "big")

MIGRATIONS = (
    """
    CREATE TABLE server (secret BLOB NOT NULL);

    -- AUTOINCREMENT: stored games name players by id, so an id is never given out twice.
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        name_key TEXT UNIQUE,
        token_hash BLOB UNIQUE,
        code_hash BLOB,
        -- A guest's key owns every name that they have taken, and opens the latest by itself.
        ssh_key TEXT,
        ssh_latest INTEGER NOT NULL DEFAULT 0,
        seen REAL NOT NULL,
        played INTEGER NOT NULL DEFAULT 0,
        game INTEGER
    );
    CREATE INDEX players_who_never_played ON players (seen) WHERE NOT played;
    CREATE INDEX players_by_ssh_key ON players (ssh_key) WHERE ssh_key IS NOT NULL;

    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        header TEXT NOT NULL,
        moves BLOB NOT NULL,
        changed REAL NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX unfinished_games ON games (id) WHERE NOT finished;

    -- One row for each finished game, numbered in the order in which they ended.
    CREATE TABLE finishes (
        number INTEGER PRIMARY KEY,
        game INTEGER NOT NULL UNIQUE,
        date INTEGER NOT NULL,
        variant TEXT NOT NULL,
        rated INTEGER NOT NULL,
        private INTEGER NOT NULL
    );
    CREATE TABLE results (
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        player INTEGER,
        name TEXT NOT NULL,
        total INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best_kitty INTEGER NOT NULL,
        rating INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_player ON results (player);
    CREATE TABLE ratings (
        player INTEGER PRIMARY KEY,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL
    );

    CREATE TABLE chat (
        id INTEGER PRIMARY KEY,
        room INTEGER NOT NULL,
        date REAL NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX chat_by_room ON chat (room);
    """,
    """
    CREATE TABLE tournaments (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL,
        state TEXT NOT NULL,
        listing TEXT NOT NULL,
        changed REAL NOT NULL,
        finished INTEGER NOT NULL
    );
    CREATE INDEX tournaments_by_code ON tournaments (code);
    CREATE INDEX tournaments_by_end ON tournaments (finished, changed);

    -- `player` is NULL for a name that nobody had. Its row holds the token and the door's key.
    CREATE TABLE bans (name TEXT PRIMARY KEY, player INTEGER);
    """,
    """
    -- With these no question reads more rows than its answer has.
    CREATE INDEX open_finishes ON finishes (number) WHERE NOT private;
    CREATE INDEX ratings_by_skill ON ratings (mu);
    CREATE INDEX players_by_game ON players (game) WHERE game IS NOT NULL;
    DROP INDEX results_by_player;

    CREATE TABLE private_finishes (
        player INTEGER NOT NULL,
        number INTEGER NOT NULL,
        PRIMARY KEY (player, number)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO private_finishes SELECT player, number
    FROM results JOIN finishes USING (game) WHERE private AND player IS NOT NULL;

    CREATE TABLE past_ratings (
        player INTEGER NOT NULL,
        number INTEGER NOT NULL,
        rating INTEGER NOT NULL,
        PRIMARY KEY (player, number)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO past_ratings SELECT player, number, rating
    FROM results JOIN finishes USING (game) WHERE rating IS NOT NULL;

    CREATE TABLE careers (
        player INTEGER PRIMARY KEY,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best_kitty INTEGER NOT NULL
    );
    INSERT INTO careers SELECT player, count(*), sum(won), max(best_kitty)
    FROM results WHERE player IS NOT NULL GROUP BY player;
    """,
    """
    -- A header now says that it is a practice game: one person with hints, who also began it.
    -- CASE, so that a damaged header is left as it is.
    UPDATE games SET header = json_set(header, '$.practice', json('true'))
    WHERE CASE WHEN typeof(header) = 'text' AND json_valid(header) THEN
        json_extract(header, '$.started')
        AND coalesce(json_extract(header, '$.options.hints'), true)
        AND (
            SELECT count(*) = 1 AND NOT total(json_extract(header, fullkey || '.latecomer'))
            FROM json_each(header, '$.seats') WHERE json_extract(header, fullkey || '.bot') IS NULL
        )
    END;
    """,
    """
    -- Each row proves being a person. A door's key may do so for several, who share it.
    CREATE TABLE proofs (
        hash BLOB NOT NULL,
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        used REAL NOT NULL,
        -- The name that this device gives for them, which need not be theirs any more.
        alias TEXT,
        -- A seat code, masked with the device's secret so that only that device can show it.
        code BLOB,
        PRIMARY KEY (hash, player)
    ) WITHOUT ROWID;
    CREATE INDEX proofs_by_player ON proofs (player);
    INSERT INTO proofs (hash, player, kind, used, alias)
    SELECT token_hash, id, 'token', seen, name_key FROM players WHERE token_hash IS NOT NULL
    UNION ALL SELECT code_hash, id, 'code', seen, NULL FROM players WHERE code_hash IS NOT NULL
    UNION ALL SELECT sha256(ssh_key), id, 'key', ssh_latest, NULL FROM players
    WHERE ssh_key IS NOT NULL;

    CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        -- As it is shown. While they are banned that is a number, and `hidden_name` has their own.
        name TEXT NOT NULL,
        hidden_name TEXT,
        -- NULL once the name is released.
        name_key TEXT UNIQUE,
        seen REAL NOT NULL,
        played INTEGER NOT NULL DEFAULT 0,
        game INTEGER
    );
    INSERT INTO sqlite_sequence SELECT 'people', seq FROM sqlite_sequence WHERE name = 'players';
    INSERT INTO people SELECT id, name, NULL, name_key, seen, played, game FROM players;
    -- Or the keys, which mask the codes, would linger in free pages.
    PRAGMA secure_delete = ON;
    DROP TABLE players;
    ALTER TABLE people RENAME TO players;
    CREATE INDEX players_who_never_played ON players (seen) WHERE NOT played;
    CREATE INDEX players_by_game ON players (game) WHERE game IS NOT NULL;

    ALTER TABLE chat ADD COLUMN player INTEGER;
    UPDATE chat SET player = (SELECT max(id) FROM players WHERE name = chat.name);

    -- CROSS JOIN makes SQLite start from the few bans, and not from the many proofs.
    CREATE VIEW banned AS
    SELECT player, name AS ban FROM bans WHERE player IS NOT NULL
    UNION SELECT sharer.player, bans.name FROM bans
    CROSS JOIN proofs AS own ON own.player = bans.player AND own.kind = 'key'
    CROSS JOIN proofs AS sharer ON sharer.hash = own.hash;
    UPDATE players SET hidden_name = name, name = 'Banned #' || id
    WHERE id IN (SELECT player FROM banned);
    UPDATE players SET name = substr(name, 1, 20 - length(' #' || id)) || ' #' || id
    WHERE name_key IS NULL;

    CREATE TABLE memories (
        player INTEGER NOT NULL,
        topic TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (player, topic)
    );
    CREATE TRIGGER forget_the_released AFTER UPDATE OF name_key ON players WHEN new.name_key IS NULL
    BEGIN DELETE FROM memories WHERE player = new.id; END;
    """,
    """
    -- A header now lists all who had a seat. When a latecomer came was not stored, so the moves
    -- so far go to whoever began the seat, as the result did.
    CREATE TEMP TABLE readable AS SELECT id FROM games
    WHERE CASE WHEN typeof(header) = 'text' THEN json_valid(header) END;
    CREATE TEMP TABLE old_seats AS SELECT games.id AS game, key AS seat, value AS fields,
        json_extract(value, '$.player') AS player, json_extract(value, '$.starter') AS starter,
        json_extract(value, '$.latecomer') AS late, json_extract(value, '$.ahead_of') AS ahead_of
    FROM readable CROSS JOIN games USING (id), json_each(header, '$.seats')
    WHERE instr(header, '"latecomer"') OR instr(header, '"ahead_of"');
    CREATE INDEX temp.old_seats_by_game ON old_seats (game, seat);
    UPDATE games SET header = json_set(header,
        '$.seats', json((
            SELECT json_group_array(json(CASE WHEN late THEN json_set(fields, '$.earlier',
                json_array(json_object(
                    'name', coalesce((SELECT name FROM players WHERE id = starter), 'Bot'),
                    'until', length(moves) / 2,
                    'player', starter,
                    'bot', CASE WHEN starter IS NULL THEN 'medium' END
                ))) ELSE fields END))
            FROM old_seats WHERE game = games.id
        )),
        '$.oustings', json((
            SELECT json_group_array(json_object('host', host.player, 'seat', own.seat,
                'player', coalesce(own.starter, own.player), 'ahead', json('true')))
            FROM old_seats AS own JOIN old_seats AS host USING (game)
            WHERE game = games.id AND host.seat = own.ahead_of
        ))
    ) WHERE id IN (SELECT game FROM old_seats);
    UPDATE games SET header = json_set(header, '$.removed', json((
        SELECT json_group_array(json_object('id', players.id, 'name', name))
        FROM json_each(header, '$.barred') JOIN players ON players.id = value
    ))) WHERE id IN readable AND instr(header, '"barred"');
    -- The start used to settle automatic hints, which a rematch then kept.
    UPDATE games SET header = json_remove(header, '$.options.hints')
    WHERE CASE WHEN id IN readable THEN json_extract(header, '$.practice') END;

    -- One row for each who had a seat. `place` counts them from 0.
    ALTER TABLE results RENAME TO old_results;
    CREATE TABLE results (
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        place INTEGER NOT NULL,
        player INTEGER,
        name TEXT NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (game, seat, place)
    ) WITHOUT ROWID;
    INSERT INTO results SELECT game, seat, 0,
        CASE WHEN late THEN starter ELSE old_results.player END,
        CASE WHEN late THEN coalesce((SELECT name FROM players WHERE id = starter), 'Bot')
        ELSE name END, total
    FROM old_results LEFT JOIN old_seats USING (game, seat);
    INSERT INTO results SELECT game, seat, 1, old_seats.player, name, total
    FROM old_results JOIN old_seats USING (game, seat) WHERE late;
    INSERT OR IGNORE INTO private_finishes SELECT player, number
    FROM results JOIN finishes USING (game) WHERE private AND place;
    DROP TABLE old_seats;
    DROP TABLE readable;

    CREATE TABLE device_users (
        device BLOB NOT NULL,
        player INTEGER NOT NULL,
        PRIMARY KEY (device, player)
    ) WITHOUT ROWID;
    CREATE INDEX devices_by_player ON device_users (player);
    -- Why somebody was sent from their table, until they have heard it.
    CREATE TABLE untold (player INTEGER PRIMARY KEY, reason TEXT NOT NULL);
    CREATE TRIGGER forget_removals AFTER DELETE ON players BEGIN
        DELETE FROM device_users WHERE player = old.id;
        DELETE FROM untold WHERE player = old.id;
    END;
    """,
    """
    -- A header now has a queue of requests for seats, and a no is for one seat.
    UPDATE games SET header = json_set(header,
        '$.applications', json((
            SELECT json_group_array(json_object('player', json(value),
                'seat', ifnull(json_extract(header, '$.wanted_seat'), 0)))
            FROM json_each(header) WHERE key = 'applicant' AND type = 'object'
        )),
        '$.refused', json((
            SELECT json_group_array(json_array(person.value, seat.key))
            FROM json_each(header, '$.declined') AS person, json_each(header, '$.seats') AS seat
        ))
    ) WHERE NOT finished AND CASE WHEN typeof(header) = 'text' THEN json_valid(header) END;
    """,
    """
    -- One row for each person in each public game. All that the ladder adds up is here.
    CREATE TABLE outings (
        game INTEGER NOT NULL,
        player INTEGER NOT NULL,
        date INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best_kitty INTEGER NOT NULL,
        -- One over the number of seats, if the game was rated for them, and otherwise 0.
        share REAL NOT NULL,
        -- Their total. It is -1 if they could only lose by the game, and NULL if not even that.
        score INTEGER,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID;
    -- A result went to whoever began the seat.
    INSERT OR IGNORE INTO outings SELECT game, results.player, date,
        NOT place AND won, (NOT place) * best_kitty, (rated AND NOT place) / (last_seat + 1.0),
        CASE WHEN NOT place THEN results.total END
    FROM (SELECT game, max(seat) AS last_seat FROM results GROUP BY game)
    JOIN finishes USING (game) JOIN results USING (game) JOIN old_results USING (game, seat)
    WHERE NOT private AND results.player NOT NULL ORDER BY game, place;
    DROP TABLE old_results;
    CREATE INDEX outings_by_player ON outings (player, date, share, won, best_kitty, score);
    DROP TABLE careers;
    DROP INDEX ratings_by_skill;

    CREATE TABLE points (
        tournament INTEGER NOT NULL,
        player INTEGER NOT NULL,
        -- When they last changed.
        date INTEGER NOT NULL,
        points INTEGER NOT NULL,
        PRIMARY KEY (tournament, player)
    ) WITHOUT ROWID;
    INSERT INTO points SELECT tournaments.id, key, CAST(changed AS INTEGER), value
    FROM tournaments, json_each(points_in(CAST(state AS BLOB)));
    CREATE INDEX points_by_player ON points (player, date, points);
    """,
)


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Apply the missing migrations, each whole or not at all."""
    done = version(database)
    database.create_function("sha256", 1, lambda text: sha256(text.encode()).digest())
    database.create_function("points_in", 1, stored_points)
    for number, script in enumerate(migrations[done:], start=done + 1):
        # A failure leaves the transaction open, and this rolls it back.
        with database:
            database.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};"
                f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
            )
