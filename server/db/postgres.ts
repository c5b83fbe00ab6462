// A PostgreSQL pool for a server that may go silent, as one does in a failover.

import type { PostgresPool, PostgresPoolClient } from "kysely";
import { Pool, TypeOverrides, types } from "pg";
import type { Logger } from "pino";
import { errorMessage } from "../errors.ts";

const TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 10_000 };
/** After one wait has run out, others fail at once for this long, or a turn would wait again at each of its queries. */
const FAIL_FAST_MS = 3000;
const UNVERIFIED = /CERT|UNABLE_TO_VERIFY/;
const NAME_THE_AUTHORITY =
  "If your database's host signs its own certificates, download its CA file and add sslrootcert=FILE to DATABASE_URL. " +
  "Or set sslmode=no-verify there, which encrypts but does not check who answers.";

/** pg checks the certificate in these modes too, but warns at each start that a later version will stop. */
function withFullVerification(url: string): string {
  if (url.includes("uselibpqcompat=true")) return url;
  return url.replace(/(?<=[?&]sslmode=)(?:prefer|require|verify-ca)(?=&|$)/, "verify-full");
}

export function openPool(url: string, log: Logger): PostgresPool {
  // pg gives bigint as text. Ours are micro-dollars and milliseconds, far below 2^53.
  const asNumbers = new TypeOverrides();
  asNumbers.setTypeParser(types.builtins.INT8, Number);
  asNumbers.setTypeParser(types.builtins.NUMERIC, Number);
  const pool = new Pool({ connectionString: withFullVerification(url), types: asNumbers, ...TIMEOUTS });
  // With no listener, a dropped connection would end the process. The query that was using it fails by itself.
  pool.on("connect", (client) => client.on("error", () => {}));
  pool.on("error", (error) => log.warn({ cause: errorMessage(error) }, "PostgreSQL dropped an idle connection"));

  let lastTimeout: { until: number; error: unknown } | undefined;
  function rethrow(error: unknown, onTimeout?: () => void): never {
    if (/\btimeout\b/i.test(errorMessage(error))) {
      lastTimeout = { until: Date.now() + FAIL_FAST_MS, error };
      onTimeout?.();
    }
    if (!UNVERIFIED.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    throw new Error(`Its certificate is not trusted (${errorMessage(error)}). ${NAME_THE_AUTHORITY}`);
  }

  return {
    end: () => pool.end(),
    async connect() {
      if (lastTimeout && Date.now() < lastTimeout.until) throw lastTimeout.error;
      const client = await pool.connect().catch(rethrow);
      // pg would hand a connection out again while its query is still unanswered, perhaps inside a transaction.
      const query = (sql: string, values: unknown[]): Promise<unknown> =>
        client.query(sql, values).catch((error) => rethrow(error, () => client.end()));
      return { query, release: () => client.release() } as PostgresPoolClient;
    },
  };
}
