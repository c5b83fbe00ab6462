// The first-run page: from nothing to a script tag, with no terminal.

import type { ReactElement, ReactNode } from "react";
import { MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { allowedOrigins, type Config } from "../../config/schema.ts";
import { readTurnsWithCost } from "../../conversations/history.ts";
import { serverAddress } from "../../db/settings.ts";
import { hasSampleRecords } from "../../db/store.ts";
import { scriptTag } from "../../format.ts";
import { canMail } from "../../outbox/mail.ts";
import { canSlack } from "../../outbox/slack.ts";
import type { Services } from "../../setup/services.ts";
import { readSourceStatuses } from "../../sources/status.ts";
import { TurnRecord } from "../pages/turn.tsx";
import { type Column, Status, Table } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";
import { type FormState, untouched } from "../ui/edit.tsx";
import { Field, type Fields, Form, FormError, readParam } from "../ui/forms.tsx";
import { allowRemoteImages, flashMessage } from "../ui/layout.tsx";
import { showSetupPage } from "./frame.tsx";
import { CONSOLE_ADVICE } from "./imports.ts";
import { AddressForm, Sources, UploadForm } from "./record-forms.tsx";
import { settingFields } from "./settings.ts";
import { syncedAddress } from "./site.ts";
import { AppearanceForm, DetailsForm, STORE_FIELDS } from "./store-forms.tsx";

const STEPS = {
  records: "1. Bring in your records",
  details: "2. Tell us about the store",
  look: "3. Pick the look",
  connect: "4. Connect Claude and your mail",
  try: "5. Try a question",
  tag: "6. Add the tag to your site",
  live: "7. Go live",
};
type Step = keyof typeof STEPS;

/** A form that was sent back, with what was typed in it. */
interface RejectedForm {
  step: Step;
  problem?: string;
  fields?: Fields;
  /** A form of settings carries its own problem. */
  form?: FormState;
}

export async function showSetup(c: ConsoleContext, refused?: RejectedForm): Promise<Response> {
  const { services } = c.var;
  const { state, store, outbox, now } = services;
  const config = services.config();
  const typedIn = (step: Step): Fields | undefined => (refused?.step === step ? refused.fields : undefined);
  const formOf = (step: keyof typeof STORE_FIELDS): FormState =>
    (refused?.step === step && refused.form) || untouched(settingFields(config, STORE_FIELDS[step]));
  const [tried] = await readTurnsWithCost(state.db, now(), readParam(c, "tried"), 1, 0);
  const address = (await serverAddress(state.db, config)) ?? "";
  const { reachedAt } = services.settings();
  const steps: Record<Step, ReactNode> = {
    records: (
      <>
        {hasSampleRecords(store) ? (
          <p className="note">
            These are the demo's invented records. Your own will take their place, and the server must then be started
            without --demo.
          </p>
        ) : (
          <Sources sources={readSourceStatuses(services, CONSOLE_ADVICE)} />
        )}
        <AddressForm typed={typedIn("records")?.address} synced={syncedAddress(services.settings())} />
        <p>
          For orders that stay up to date,{" "}
          <a href={`${CONSOLE}/setup/connectors`}>connect Shopify, WooCommerce or a supplier</a>.
        </p>
        <UploadForm label="Or upload exports" keepsDraft />
      </>
    ),
    details: <DetailsForm config={config} form={formOf("details")} canMail={canMail(outbox)} />,
    look: <AppearanceForm config={config} form={formOf("look")} />,
    connect: <Connections services={services} />,
    try: (
      <>
        <TryForm typed={typedIn("try")?.message} />
        {tried && <TurnRecord turn={tried} />}
      </>
    ),
    tag: (
      <Tag address={address} config={config} isGuess={!config.publicUrl && !reachedAt} typed={typedIn("tag")?.server} />
    ),
    live: (
      <p>
        <a href={`${CONSOLE}/setup/going-live`}>Check that everything is ready</a>
      </p>
    ),
  };
  const page = (Object.keys(STEPS) as Step[]).map((step) => (
    <section key={step} id={step}>
      <h2>{STEPS[step]}</h2>
      {flashMessage(c, step)}
      {refused?.step === step && <FormError>{refused.problem}</FormError>}
      {steps[step]}
    </section>
  ));
  allowRemoteImages(c);
  return showSetupPage(c, "Set up your store", page, refused?.problem ?? refused?.form?.problem);
}

function Connections({ services }: { services: Services }): ReactElement {
  const { outbox, turnDeps, config } = services;
  const rows = [
    {
      name: "Claude",
      use: `Answers with ${config().model}. Without it, code answers.`,
      isOn: turnDeps.meter?.hasKey(),
    },
    { name: "mail", use: "Your digest, and your replies to shoppers.", isOn: canMail(outbox) },
    { name: "Slack", use: "The digest and new cases in a channel, if you like.", isOn: canSlack(outbox) },
  ];
  const columns: Column<(typeof rows)[number]>[] = [
    {
      heading: "Service",
      cell: ({ name, use }) => (
        <>
          <a href={`${CONSOLE}/setup/${name.toLowerCase()}`}>Set up {name}</a>
          <small>{use}</small>
        </>
      ),
    },
    { heading: "State", kind: "figure", cell: ({ isOn }) => (isOn ? <Status tone="good">On</Status> : "Off") },
  ];
  return <Table columns={columns} rows={rows} />;
}

function TryForm({ typed }: { typed?: string }): ReactElement {
  return (
    <Form action="/setup/try#try" data-keep submit="Ask this question" busy="Asking…">
      <Field
        name="message"
        label="Ask as a shopper would"
        hint="It is a real turn: it shows among your conversations, and any model call counts against the caps."
        defaultValue={typed}
        placeholder="Can I return a sale item?"
        maxLength={MAX_MESSAGE_LENGTH}
        required
      />
    </Form>
  );
}

interface TagProps {
  address: string;
  config: Config;
  /** The address is only where the server listens, which behind a host's proxy is not where it is reached. */
  isGuess: boolean;
  typed?: string;
}

function Tag({ address, config, isGuess, typed }: TagProps): ReactElement {
  const origins = allowedOrigins(config).filter((origin) => URL.canParse(origin));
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
      <button type="button" id="copy" aria-live="polite" hidden>
        Copy the tag
      </button>
      {origins.length > 0 ? (
        <p className="quiet">It works on {origins.join(" and ")}.</p>
      ) : (
        <p className="note warn">No site may use it yet. Give your store's address in step 2.</p>
      )}
      {!config.publicUrl && (
        <Form action="/setup/server#tag" className="entry" data-keep submit="Use this address in links" look="second">
          <Field
            name="server"
            label="This server's public address"
            hint={`Sign-in links and the digest's links now point to ${address || "no address"}.`}
            defaultValue={typed ?? address}
            inputMode="url"
            autoCapitalize="none"
            required
          />
        </Form>
      )}
    </>
  );
}
