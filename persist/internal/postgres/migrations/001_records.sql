-- Keys are bytea, so that they hold any bytes and sort as they do in a bbolt file.

-- A row outlives its channel's records, so that a version never goes back.
CREATE TABLE eco.channels (
    platform bytea       NOT NULL,
    channel  bytea       NOT NULL,
    version  bigint      NOT NULL,
    -- A listener that has been cut off finds what it missed by this.
    changed  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (platform, channel)
) WITH (fillfactor = 70);

-- A value starts with its checksum. Most worlds fit in a page, where they are
-- cheaper to write and read whole than compressed or in pieces.
CREATE TABLE eco.records (
    platform bytea NOT NULL,
    channel  bytea NOT NULL,
    name     bytea NOT NULL,
    value    bytea NOT NULL,
    PRIMARY KEY (platform, channel, name)
) WITH (toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0.05);
ALTER TABLE eco.records ALTER value SET STORAGE EXTERNAL;

CREATE TABLE eco.alarms (
    platform bytea NOT NULL,
    channel  bytea NOT NULL,
    due      bigint, -- Nanoseconds since 1970, or null if no alarm is set.
    holder   bigint, -- The session that has leased it: see eco.is_free.
    PRIMARY KEY (platform, channel)
);
CREATE INDEX alarms_by_time ON eco.alarms (platform, due, channel) WHERE due IS NOT NULL;

-- A token bucket is kept as the time at which it will be full again.
CREATE UNLOGGED TABLE eco.buckets (
    name    bigint PRIMARY KEY, -- A hash of the name.
    full_at timestamptz NOT NULL
);

-- Each process holds the advisory lock of its session's number. A lease is void once
-- that lock is free, so it needs no renewing and no clock.
CREATE FUNCTION eco.is_free(holder bigint, me bigint) RETURNS boolean LANGUAGE sql AS $$
    SELECT CASE WHEN holder IS NULL OR holder = me THEN true ELSE pg_try_advisory_xact_lock_shared(holder) END
$$;

-- eco.take takes a token and returns zero, or else returns the time until there is one.
CREATE FUNCTION eco.take(bucket bigint, every interval, burst integer) RETURNS interval LANGUAGE plpgsql AS $$
DECLARE
    owed interval;
BEGIN
    INSERT INTO eco.buckets AS b VALUES (bucket, clock_timestamp())
        ON CONFLICT (name) DO UPDATE SET full_at = greatest(b.full_at, clock_timestamp())
        RETURNING full_at - clock_timestamp() INTO owed;
    IF owed > every * (burst - 1) THEN
        RETURN owed - every * (burst - 1);
    END IF;
    UPDATE eco.buckets SET full_at = full_at + every WHERE name = bucket;
    RETURN interval '0';
END $$;

-- eco.write applies a list of steps, and returns each commit's new version, or 0 if it
-- was left out. It is one statement, so a process that freezes holds no row's lock.
--
--   op       key        data            number              turn
--   commit   platform   channel         expected version    the turn's lock, unless the caller has it
--   put      name       value
--   delete   name
--   range    from       to, or null
--   alarm                               due, or null
CREATE FUNCTION eco.write(ops text[], keys bytea[], data bytea[], numbers bigint[], turns bigint[])
RETURNS SETOF bigint LANGUAGE plpgsql AS $$
DECLARE
    step         record;
    its_platform bytea;
    its_channel  bytea;
    new_version  bigint;
BEGIN
    FOR step IN SELECT * FROM unnest(ops, keys, data, numbers, turns) AS s (op, key, data, number, turn) LOOP
        IF step.op = 'commit' THEN
            its_platform := step.key;
            its_channel := step.data;
            IF step.turn IS NOT NULL AND NOT pg_try_advisory_xact_lock_shared(step.turn) THEN
                new_version := NULL;
            ELSIF step.number > 0 THEN
                UPDATE eco.channels SET version = version + 1, changed = now()
                    WHERE platform = its_platform AND channel = its_channel AND version = step.number
                    RETURNING version INTO new_version;
            ELSE
                INSERT INTO eco.channels AS c (platform, channel, version) VALUES (its_platform, its_channel, 1)
                    ON CONFLICT (platform, channel) DO UPDATE SET version = c.version + 1, changed = now()
                    WHERE step.number IS NULL OR c.version = step.number
                    RETURNING version INTO new_version;
            END IF;
            IF new_version IS NOT NULL THEN
                PERFORM pg_notify('eco_changes',
                    concat_ws(' ', encode(its_platform, 'hex'), encode(its_channel, 'hex'), new_version));
            END IF;
            RETURN NEXT coalesce(new_version, 0);
        ELSIF new_version IS NULL THEN
            CONTINUE;
        ELSIF step.op = 'put' THEN
            INSERT INTO eco.records VALUES (its_platform, its_channel, step.key, step.data)
                ON CONFLICT (platform, channel, name) DO UPDATE SET value = excluded.value;
        ELSIF step.op = 'delete' THEN
            DELETE FROM eco.records WHERE platform = its_platform AND channel = its_channel AND name = step.key;
        ELSIF step.op = 'range' AND step.data IS NULL THEN
            DELETE FROM eco.records WHERE platform = its_platform AND channel = its_channel AND name >= step.key;
        ELSIF step.op = 'range' THEN
            DELETE FROM eco.records
                WHERE platform = its_platform AND channel = its_channel AND name >= step.key AND name < step.data;
        ELSE
            INSERT INTO eco.alarms (platform, channel, due) VALUES (its_platform, its_channel, step.number)
                ON CONFLICT (platform, channel) DO UPDATE SET due = excluded.due;
        END IF;
    END LOOP;
END $$;
