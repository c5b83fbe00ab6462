// A real SMTP server on loopback, which can go away and come back.

import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** `messages` are parsed, each with the `recipients` of its envelope. Set `refuse` to answer with an SMTP code. */
export async function startMailServer(options = {}) {
  const mail = { messages: [], refuse: { recipient: null, afterData: null }, url: "", start, stop };
  const refusal = (responseCode, about) => responseCode && Object.assign(new Error(`No: ${about}`), { responseCode });
  let server = null;
  let port = 0;

  async function start() {
    server = new SMTPServer({
      disabledCommands: ["STARTTLS", "AUTH"],
      disableReverseLookup: true,
      closeTimeout: 1,
      onRcptTo: ({ address }, _, done) => done(refusal(mail.refuse.recipient, `<${address}>`)),
      async onData(stream, { envelope }, done) {
        const raw = await buffer(stream).catch(() => null);
        if (!raw) return;
        const recipients = envelope.rcptTo.map(({ address }) => address);
        mail.messages.push({ ...(await PostalMime.parse(raw)), raw: raw.toString(), recipients });
        done(refusal(mail.refuse.afterData, "try later"));
      },
      ...options,
    });
    // A client that is killed resets its connection.
    server.on("error", () => {});
    await once(server.listen(port, "127.0.0.1"), "listening");
    port = server.server.address().port;
    mail.url = `smtp://127.0.0.1:${port}`;
  }

  async function stop() {
    const stopping = server;
    server = null;
    if (stopping) await new Promise((resolve) => stopping.close(resolve));
  }

  await start();
  onTestFinished(stop);
  return mail;
}
