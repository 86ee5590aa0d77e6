-- Records are now in store format 3, whose rounds a process of schema 1 would misread. Each of
-- its reads starts at this table, so the new name shuts out those that are still running.
ALTER TABLE eco.channels RENAME TO versions;

-- A transaction that notifies holds one lock for the whole cluster until it is on disk, so
-- such commits take turns. Therefore only a channel that somebody watches sends notices.
ALTER TABLE eco.versions DROP changed, ADD watched_until timestamptz NOT NULL DEFAULT '-infinity';

-- eco.watch has channels send notices for at least a minute more. It takes the rows' locks
-- in the same order as commits do, so each commit either precedes it or sees its mark.
CREATE FUNCTION eco.watch(platforms bytea[], ids bytea[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    wanted record;
BEGIN
    FOR wanted IN SELECT * FROM unnest(platforms, ids) AS w (platform, id) ORDER BY platform, id LOOP
        UPDATE eco.versions SET watched_until = now() + interval '2 minutes'
            WHERE platform = wanted.platform AND channel = wanted.id AND watched_until < now() + interval '1 minute';
    END LOOP;
END $$;

-- eco.write takes and returns what it did in schema 1. A new channel starts out watched,
-- since anybody who was waiting for it had no row to mark.
CREATE OR REPLACE FUNCTION eco.write(ops text[], keys bytea[], data bytea[], numbers bigint[], turns bigint[])
RETURNS SETOF bigint LANGUAGE plpgsql AS $$
DECLARE
    step         record;
    its_platform bytea;
    its_channel  bytea;
    new_version  bigint;
    watched      boolean;
BEGIN
    FOR step IN SELECT * FROM unnest(ops, keys, data, numbers, turns) AS s (op, key, data, number, turn) LOOP
        IF step.op = 'commit' THEN
            its_platform := step.key;
            its_channel := step.data;
            IF step.turn IS NOT NULL AND NOT pg_try_advisory_xact_lock_shared(step.turn) THEN
                new_version := NULL;
            ELSIF step.number > 0 THEN
                UPDATE eco.versions SET version = version + 1
                    WHERE platform = its_platform AND channel = its_channel AND version = step.number
                    RETURNING version, watched_until > now() INTO new_version, watched;
            ELSE
                INSERT INTO eco.versions AS c (platform, channel, version, watched_until)
                    VALUES (its_platform, its_channel, 1, now() + interval '1 minute')
                    ON CONFLICT (platform, channel) DO UPDATE SET version = c.version + 1
                    WHERE step.number IS NULL OR c.version = step.number
                    RETURNING version, watched_until > now() INTO new_version, watched;
            END IF;
            IF new_version IS NOT NULL AND watched THEN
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
