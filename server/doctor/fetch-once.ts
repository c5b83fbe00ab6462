import { openConnection, type Reply } from "../sources/site/connection.ts";

const LIMITS = { timeoutMs: 6000, maxBytes: 20 * 2 ** 20 };

/** An address from the config. The failure is given back, since to doctor it is an answer like any other. */
export async function fetchOnce(address: string, headers?: Record<string, string>): Promise<Reply | Error> {
  const connection = openConnection(new URL(address));
  try {
    return await connection.get(new URL(address), { ...LIMITS, headers });
  } catch (error) {
    return error as Error;
  } finally {
    await connection.close();
  }
}
