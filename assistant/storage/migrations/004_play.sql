-- The change that one of the assistant's messages confirmed, for its Undo button.
ALTER TABLE posts ADD COLUMN undo_step INTEGER;

-- The person picked their private chat's own table, and is not to be moved to a group's.
ALTER TABLE people ADD COLUMN stays_home INTEGER NOT NULL DEFAULT 0;

-- The keys that a condition on the whole scene is limited to, separated by commas.
ALTER TABLE conditions ADD COLUMN only_on TEXT NOT NULL DEFAULT '';


-- The last number given to an undo step.
ALTER TABLE tables ADD COLUMN undo_steps INTEGER NOT NULL DEFAULT 0;
