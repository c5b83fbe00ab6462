// A real SMTP server on loopback, which can go away and come back.

import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/**
 * `messages` are parsed, each with the `recipients` of its envelope. Set `refuse` to answer with an SMTP code.
 * With a `password` it asks for that. Like a careless server, it takes a login in clear: `logins` says which were.
 */
export async function startMailServer({
  host = "127.0.0.1",
  password,
  offersTls = Boolean(password),
  ...options
} = {}) {
  const refuse = { sender: null, recipient: null, afterData: null };
  const mail = { messages: [], logins: [], refuse, url: "", host, port: 0, start, stop };
  const refusal = (responseCode, about) => responseCode && Object.assign(new Error(`No: ${about}`), { responseCode });
  let server = null;

  async function start() {
    server = new SMTPServer({
      disabledCommands: [!offersTls && "STARTTLS", !password && "AUTH"].filter(Boolean),
      allowInsecureAuth: true,
      logger: false,
      onAuth(login, { secure }, done) {
        mail.logins.push({ user: login.username, password: login.password, isInClear: !secure });
        done(login.password === password ? null : new Error(`Wrong password ${login.password}`), { user: "shop" });
      },
      onMailFrom: ({ address }, _, done) => done(refusal(refuse.sender, `<${address}>`)),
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
    await once(server.listen(mail.port, host), "listening");
    mail.port = server.server.address().port;
    mail.url = `smtp://${host}:${mail.port}`;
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
