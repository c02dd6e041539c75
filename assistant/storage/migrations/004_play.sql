-- The change that one of the assistant's messages confirmed, for its Undo button.
ALTER TABLE posts ADD COLUMN undo_step INTEGER;
ALTER TABLE posts ADD COLUMN thread TEXT;
CREATE INDEX posts_by_thread ON posts (thread) WHERE thread IS NOT NULL;

-- The person picked their private chat's own table, and is not to be moved to a group's.
ALTER TABLE people ADD COLUMN stays_home INTEGER NOT NULL DEFAULT 0;

-- The keys that a condition on the whole scene is limited to, separated by commas.
ALTER TABLE conditions ADD COLUMN only_on TEXT NOT NULL DEFAULT '';

-- The last number given to an undo step.
ALTER TABLE tables ADD COLUMN undo_steps INTEGER NOT NULL DEFAULT 0;

-- The chat came to its table by a link, so its admins do not run that table.
ALTER TABLE chats ADD COLUMN guest INTEGER NOT NULL DEFAULT 0;

-- A name that players can mention in place of the account's id, such as Telegram's @username. Case is folded.
ALTER TABLE accounts ADD COLUMN alias TEXT NOT NULL DEFAULT '';
CREATE INDEX accounts_by_alias ON accounts (network, alias) WHERE alias != '';

-- The account that asked for a code, and the person who pasted it and waits for that account's consent.
ALTER TABLE codes ADD COLUMN network TEXT NOT NULL DEFAULT '';
ALTER TABLE codes ADD COLUMN user TEXT NOT NULL DEFAULT '';
ALTER TABLE codes ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE codes ADD COLUMN claimant INTEGER REFERENCES people(id) ON DELETE CASCADE;
UPDATE codes SET (network, user) = (SELECT network, user FROM accounts WHERE person_id = subject)
WHERE purpose = 'join' AND subject IN (SELECT person_id FROM accounts);
CREATE INDEX codes_by_claimant ON codes (claimant) WHERE claimant IS NOT NULL;

-- Within a rank lower rounds go first. `attempts` counts the sends whose outcome is not known.
ALTER TABLE outbox ADD COLUMN round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN attempts INTEGER NOT NULL DEFAULT 0;
DROP INDEX outbox_in_order;
CREATE INDEX outbox_in_order ON outbox (network, kind, address, rank, round);

-- Every name that a person or their characters have had, so that erasing the person finds them all.
CREATE TABLE known_names (
    person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (person, name)
) WITHOUT ROWID;
INSERT OR IGNORE INTO known_names
SELECT owner, json_extract(CAST(earlier AS TEXT), '$.sheet.name') FROM changes WHERE subject GLOB 'sheet *';
CREATE TRIGGER character_renamed AFTER UPDATE ON characters WHEN old.owner IS NOT NULL AND old.name != new.name BEGIN
    INSERT INTO known_names VALUES (old.owner, old.name) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER character_deleted AFTER DELETE ON characters BEGIN
    INSERT INTO known_names SELECT id, old.name FROM people WHERE id = old.owner ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER member_renamed AFTER UPDATE ON members WHEN old.name != new.name BEGIN
    INSERT INTO known_names VALUES (old.person_id, old.name) ON CONFLICT DO NOTHING;
END;
