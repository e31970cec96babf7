import type { Sql } from './sql.ts';

/** Never edit one that has been released: add the next. */
const MIGRATIONS = [
  `
  create table agent_chat_accounts (
    id text primary key,
    bytes bigint not null default 0,
    threads integer not null default 0,
    grants text[] not null default '{}'
  );
  create table agent_chat_threads (
    key bigint generated always as identity primary key,
    account text not null references agent_chat_accounts on delete cascade,
    id text not null,
    revision integer not null,
    size integer not null,
    updated_at double precision not null,
    entry_bytes bigint not null,
    -- JSON, kept as text because jsonb refuses a NUL or half a surrogate pair, which messages may hold.
    body text not null,
    unique (account, id)
  );
  create table agent_chat_entries (
    thread bigint not null references agent_chat_threads on delete cascade,
    id integer not null,
    words text not null,
    body text not null,
    primary key (thread, id)
  );

  -- Makes each write if the thread is as it expects, and gives each one's outcome. Whatever changes an account locks
  -- its row first, and callers sort their writes by account, so that two instances never deadlock.
  create function agent_chat_write(writes json, max_bytes bigint, max_threads integer, all_or_nothing boolean)
  returns text[] language plpgsql as $$
  declare
    change record;
    owner record;
    stored record;
    thread_key bigint;
    growth bigint;
    outcome text;
    outcomes text[] := '{}';
  begin
    for change in select * from json_to_recordset(writes) as fields (
      account text, id text, "baseRevision" integer, revision integer, size integer,
      "updatedAt" double precision, body text, "entryBytes" bigint, entries text[], words text[]
    ) loop
      select bytes, threads into owner from agent_chat_accounts where id = change.account for no key update;
      if not found then
        insert into agent_chat_accounts as account (id) values (change.account)
          on conflict (id) do update set bytes = account.bytes returning bytes, threads into owner;
      end if;
      select key, revision, size, octet_length(body) as bytes into stored
        from agent_chat_threads where account = change.account and id = change.id;
      growth := change."entryBytes" + octet_length(change.body) - coalesce(stored.bytes, 0);
      outcome := case
        when coalesce(stored.revision, 0) <> change."baseRevision" then 'conflict'
        when coalesce(stored.size, 0) + cardinality(change.entries) <> change.size then 'gap'
        when growth > 0 and owner.bytes + growth > max_bytes then 'bytes'
        when stored.key is null and owner.threads >= max_threads then 'threads'
        else 'stored' end;
      outcomes := outcomes || outcome;
      if outcome <> 'stored' and all_or_nothing then
        raise exception '%', outcome;
      end if;
      continue when outcome <> 'stored';

      thread_key := stored.key;
      if thread_key is null then
        insert into agent_chat_threads (account, id, revision, size, updated_at, entry_bytes, body)
          values (change.account, change.id, change.revision, change.size, change."updatedAt", change."entryBytes", change.body)
          returning key into thread_key;
      else
        update agent_chat_threads set revision = change.revision, size = change.size, updated_at = change."updatedAt",
          entry_bytes = entry_bytes + change."entryBytes", body = change.body where key = thread_key;
      end if;
      insert into agent_chat_entries (thread, id, words, body)
        select thread_key, coalesce(stored.size, 0) + place - 1, words, body
        from unnest(change.words, change.entries) with ordinality as added (words, body, place);
      update agent_chat_accounts set bytes = bytes + growth, threads = threads + (stored.key is null)::integer
        where id = change.account;
    end loop;
    return outcomes;
  end $$;

  -- Deletes an account's threads that were last updated before a time: the one named, or with null all of them.
  create function agent_chat_delete(owner text, thread_id text, before double precision)
  returns void language plpgsql as $$
  begin
    perform from agent_chat_accounts where id = owner for no key update;
    with deleted as (
      delete from agent_chat_threads where account = owner and id = coalesce(thread_id, id) and updated_at < before
      returning entry_bytes + octet_length(body) as bytes
    )
    update agent_chat_accounts
      set bytes = bytes - (select sum(deleted.bytes) from deleted), threads = threads - (select count(*) from deleted)
      where id = owner and exists (select from deleted);
  end $$;
  `,
];

const UNIQUE_VIOLATION = '23505';

/** Brings the tables up to date. Instances may start together, and one that finds nothing to do changes nothing. */
export async function migrate(sql: Sql): Promise<void> {
  const version = await versionOf(sql);
  if (version > MIGRATIONS.length) {
    throw new Error(`The history's tables are at version ${version}, from a later release. Upgrade this package.`);
  }
  for (const [index, statements] of MIGRATIONS.entries()) {
    if (index < version) continue;
    await sql
      .script(
        `select pg_advisory_xact_lock(hashtext('agent_chat_migrations'));
        create table if not exists agent_chat_migrations (version integer primary key);
        insert into agent_chat_migrations values (${index + 1});
        ${statements}`,
      )
      .catch((error: { code?: string; table?: string }) => {
        // Another instance got there first.
        if (error.code !== UNIQUE_VIOLATION || error.table !== 'agent_chat_migrations') throw error;
      });
  }
}

async function versionOf(sql: Sql): Promise<number> {
  const [table] = await sql.query<{ found: boolean }>(
    `select to_regclass('agent_chat_migrations') is not null as found`,
  );
  if (!table!.found) return 0;
  const [latest] = await sql.query<{ version: number }>('select max(version) as version from agent_chat_migrations');
  return latest!.version;
}
