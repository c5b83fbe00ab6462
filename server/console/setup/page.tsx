// The first-run page: from nothing to a script tag, with no terminal.

import type { ReactElement, ReactNode } from "react";
import { MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { allowedOrigins } from "../../config/schema.ts";
import { readTurnsWithCost } from "../../conversations/history.ts";
import { serverAddress } from "../../db/settings.ts";
import { scriptTag } from "../../format.ts";
import { canMail } from "../../outbox/mail.ts";
import { canSlack } from "../../outbox/slack.ts";
import { Link, Section, Status } from "../ui/components.tsx";
import { type ConsoleContext, useServices } from "../ui/context.ts";
import { Button, EditForm, Field, Form } from "../ui/forms.tsx";
import { allowRemoteImages, Flash } from "../ui/layout.tsx";
import { type Column, Table } from "../ui/lists.tsx";
import { readParam } from "../ui/requests.ts";
import { TurnRecord } from "../ui/turn.tsx";
import { showSetupPage } from "./frame.tsx";
import { syncedAddress } from "./site.ts";
import { SourceTable } from "./source-table.tsx";
import { AppearanceForm, DetailsForm } from "./store-forms.tsx";
import { UploadForm } from "./upload-form.tsx";

const URL_FIELD = { inputMode: "url", autoCapitalize: "none", required: true } as const;

const CONNECTION_COLUMNS: Column<{ name: string; use: string; isOn?: boolean }>[] = [
  {
    heading: "Service",
    cell: ({ name }) => <Link to={`/setup/${name.toLowerCase()}`}>Set up {name}</Link>,
    note: ({ use }) => use,
  },
  { heading: "State", kind: "figure", cell: ({ isOn }) => (isOn ? <Status tone="good">On</Status> : "Off") },
];

export async function showSetup(c: ConsoleContext): Promise<Response> {
  const { state, config, now } = c.var.services;
  const [tried] = await readTurnsWithCost(state.db, now(), readParam(c, "tried"), 1, 0);
  const address = (await serverAddress(state.db, config())) ?? "";
  const page = (
    <>
      <Step id="records" title="1. Bring in your records">
        <SourceTable />
        <AddressForm />
        <p>
          For orders that stay up to date,{" "}
          <Link to="/setup/connectors">connect Shopify, WooCommerce or a supplier</Link>.
        </p>
        <UploadForm label="Or upload exports" keepsDraft />
      </Step>
      <Step id="details" title="2. Tell us about the store">
        <DetailsForm />
      </Step>
      <Step id="look" title="3. Pick the look">
        <AppearanceForm />
      </Step>
      <Step id="connect" title="4. Connect Claude and your mail">
        <Connections />
      </Step>
      <Step id="try" title="5. Try a question">
        <TryForm />
        {tried && <TurnRecord turn={tried} />}
      </Step>
      <Step id="tag" title="6. Add the tag to your site">
        <Tag address={address} />
        {!config().publicUrl && <ServerForm address={address} />}
      </Step>
      <Step id="live" title="7. Go live">
        <p>
          <Link to="/setup/going-live">Check that everything is ready</Link>
        </p>
      </Step>
    </>
  );
  allowRemoteImages(c);
  return showSetupPage(c, "Set up your store", page);
}

function Step({ id, title, children }: { id: string; title: string; children: ReactNode }): ReactElement {
  return (
    <Section id={id} title={title}>
      <Flash section={id} />
      {children}
    </Section>
  );
}

function AddressForm(): ReactElement {
  const address = syncedAddress(useServices().settings());
  const hint =
    "Its public products and policy pages are read now, and kept up to date. Orders need an export or a connector.";
  return (
    <>
      <EditForm action="/setup/address" saved={{ address }} submit="Read my store" busy="Looking for your store…">
        <Field
          name="address"
          label="Give your store's address"
          hint={hint}
          placeholder="shop.example.com"
          {...URL_FIELD}
        />
      </EditForm>
      {address && (
        <Form action="/setup/stop-syncing" data-keep submit={`Stop reading ${new URL(address).host}`} look="plain" />
      )}
    </>
  );
}

function Connections(): ReactElement {
  const { outbox, turnDeps, config } = useServices();
  const rows = [
    {
      name: "Claude",
      use: `Answers with ${config().model}. Without it, code answers.`,
      isOn: turnDeps.meter?.hasKey(),
    },
    { name: "mail", use: "Your digest, and your replies to shoppers.", isOn: canMail(outbox) },
    { name: "Slack", use: "The digest and new cases in a channel, if you like.", isOn: canSlack(outbox) },
  ];
  return <Table columns={CONNECTION_COLUMNS} rows={rows} />;
}

function TryForm(): ReactElement {
  return (
    <EditForm action="/setup/try#try" saved={{ message: undefined }} submit="Ask this question" busy="Asking…">
      <Field
        name="message"
        label="Ask as a shopper would"
        hint="It is a real turn: it shows among your conversations, and any model call counts against the caps."
        placeholder="Can I return a sale item?"
        maxLength={MAX_MESSAGE_LENGTH}
        required
      />
    </EditForm>
  );
}

function Tag({ address }: { address: string }): ReactElement {
  const { config, settings } = useServices();
  const origins = allowedOrigins(config()).filter((origin) => URL.canParse(origin));
  // The address is then only where the server listens, which behind a host's proxy is not where it is reached.
  const isGuess = !config().publicUrl && !settings().reachedAt;
  return (
    <>
      <p>
        Paste it just before <code>&lt;/body&gt;</code> in your theme. In Shopify that is <code>theme.liquid</code>,
        under Online Store, Themes, Edit code.
      </p>
      <pre>
        <code id="tag-text" data-guess={isGuess ? address : undefined}>
          {scriptTag(address)}
        </code>
      </pre>
      <Button type="button" id="copy" text="Copy the tag" aria-live="polite" hidden />
      {origins.length > 0 ? (
        <p className="quiet">It works on {origins.join(" and ")}.</p>
      ) : (
        <p className="note warn">No site may use it yet. Give your store's address in step 2.</p>
      )}
    </>
  );
}

function ServerForm({ address }: { address: string }): ReactElement {
  const hint = `Sign-in links and the digest's links now point to ${address || "no address"}.`;
  const saved = { server: address };
  return (
    <EditForm
      action="/setup/server#tag"
      className="entry"
      saved={saved}
      submit="Use this address in links"
      look="second"
    >
      <Field name="server" label="This server's public address" hint={hint} {...URL_FIELD} />
    </EditForm>
  );
}
