import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { TLSSocket } from "node:tls";
import { expect, inject, onTestFinished, test } from "vitest";
import { openState } from "../../server/db/state.ts";
import { signCertificate } from "../support/certificate.ts";
import { databaseEnvironment } from "../support/databases.ts";
import { tempFolder } from "../support/shop.ts";

/** Ends TLS in front of the real database, as a host's pooler does. */
async function behindTls(databaseUrl, { certificate, key }) {
  const target = new URL(databaseUrl);
  const pooler = createServer(async (socket) => {
    await once(socket, "data");
    socket.write("S");
    const near = new TLSSocket(socket, { isServer: true, cert: readFileSync(certificate), key: readFileSync(key) });
    const far = connect(Number(target.port), target.hostname);
    for (const end of [near, far]) end.on("error", () => {});
    near
      .on("close", () => far.destroy())
      .pipe(far)
      .pipe(near);
  });
  await once(pooler.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => pooler.close());
  return Object.assign(new URL(databaseUrl), { hostname: "localhost", port: pooler.address().port }).href;
}

test.skipIf(!inject("postgres"))(
  "a database's own certificate is refused with two ways on, and both work",
  async () => {
    const files = signCertificate(tempFolder(), "localhost");
    const url = await behindTls((await databaseEnvironment("postgres")).DATABASE_URL, files);
    const open = async (query) => (await openState("", `${url}?${query}`, { warn() {} })).db.destroy();

    await expect(open("sslmode=require")).rejects.toThrow(/self-signed.*sslrootcert=FILE.*sslmode=no-verify/);
    await open(`sslmode=require&sslrootcert=${files.certificate}`);
    await open("sslmode=no-verify");
  },
);
