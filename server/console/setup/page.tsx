// The first-run page: from nothing to a script tag, with no terminal.

import type { ReactElement, ReactNode } from "react";
import { MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import type { Config } from "../../config/schema.ts";
import { allowedOrigins } from "../../config/schema.ts";
import { readTurnsWithCost } from "../../conversations/history.ts";
import { readSettings, serverAddress } from "../../db/settings.ts";
import { hasSampleRecords } from "../../db/store.ts";
import { scriptTag } from "../../format.ts";
import { canMail } from "../../outbox/mail.ts";
import { readSourceStatuses } from "../../sources/status.ts";
import { TurnRecord } from "../pages/turn.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import type { Fields } from "../ui/forms.tsx";
import { Field, Form, FormError, readParam } from "../ui/forms.tsx";
import { allowRemoteImages, flashMessage, showPage } from "../ui/layout.tsx";
import { CONSOLE_ADVICE } from "./imports.ts";
import { AddressForm, BusyNote, SetupScript, Sources, UploadForm } from "./record-forms.tsx";
import { AppearanceForm, appearanceFields, DetailsForm, detailFields } from "./settings.tsx";
import { syncedAddress } from "./site.ts";

const STEPS = {
  records: "1. Bring in your records",
  details: "2. Tell us about the store",
  look: "3. Pick the look",
  try: "4. Try a question",
  tag: "5. Add the tag to your site",
};
type Step = keyof typeof STEPS;

/** A form that was sent back, with what was typed in it. */
interface RejectedForm {
  step: Step;
  problem: string;
  fields?: Fields;
}

export async function showSetup(c: ConsoleContext, refused?: RejectedForm): Promise<Response> {
  const { services } = c.var;
  const { state, store, outbox, now } = services;
  const config = services.config();
  const typedIn = (step: Step): Fields | undefined => (refused?.step === step ? refused.fields : undefined);
  const [tried] = await readTurnsWithCost(state.db, now(), readParam(c, "tried"), 1, 0);
  const address = (await serverAddress(state.db, config)) ?? "";
  const { reachedAt } = await readSettings(state.db);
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
        <AddressForm typed={typedIn("records")?.address} synced={await syncedAddress(state.db)} />
        <UploadForm label="Or upload exports" />
      </>
    ),
    details: <DetailsForm values={typedIn("details") ?? detailFields(config)} canMail={canMail(outbox)} />,
    look: <AppearanceForm values={typedIn("look") ?? appearanceFields(config)} />,
    try: (
      <>
        <TryForm />
        {tried && <TurnRecord turn={tried} />}
      </>
    ),
    tag: <Tag address={address} config={config} isGuess={!config.publicUrl && !reachedAt} />,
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
  return showPage(c, "Set up your store", [page, <SetupScript key="script" />], refused ? 400 : 200);
}

function TryForm(): ReactElement {
  return (
    <Form action="/setup/try#try">
      <Field
        name="message"
        label="Ask as a shopper would"
        hint="It is a real turn: it shows among your conversations, and any model call counts against the caps."
        placeholder="Can I return a sale item?"
        maxLength={MAX_MESSAGE_LENGTH}
        required
      />
      <button type="submit">Ask this question</button>
      <BusyNote text="Asking…" />
    </Form>
  );
}

interface TagProps {
  address: string;
  config: Config;
  /** The address is only where the server listens, which behind a host's proxy is not where it is reached. */
  isGuess: boolean;
}

function Tag({ address, config, isGuess }: TagProps): ReactElement {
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
        <Form action="/setup/server#tag" className="entry">
          <Field
            name="server"
            label="This server's public address"
            hint={`Sign-in links and the digest's links now point to ${address || "no address"}.`}
            defaultValue={address}
            type="url"
            required
          />
          <button type="submit" className="second">
            Use this address in links
          </button>
        </Form>
      )}
    </>
  );
}
