// The first-run page: from nothing to a script tag, with no terminal.

import type { ReactElement, ReactNode } from "react";
import { MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { canMail } from "../../desk/outbox/mail.ts";
import { readSettings } from "../../shop/settings.ts";
import { readSourceStatuses } from "../../sources/status.ts";
import { allowPictures } from "../access/guards.ts";
import { serverAddress } from "../address.ts";
import { readConversation } from "../conversations/records.ts";
import { TurnRecord } from "../conversations/turn.tsx";
import { hasSampleRecords } from "../sample/history.ts";
import { ASSETS } from "../ui/assets.ts";
import { Field, Form, Problem } from "../ui/forms.tsx";
import { type Fields, paramOf } from "../ui/input.ts";
import { doneIn, show } from "../ui/show.tsx";
import type { ConsoleContext } from "../ui/viewer.ts";
import { AddressForm, Sources, UploadForm, Waiting } from "./record-forms.tsx";
import { DetailsForm, LookForm } from "./setting-forms.tsx";
import { detailsOf, lookOf } from "./settings.ts";
import { syncedAddress } from "./site.ts";
import { Tag } from "./tag.tsx";

const STEPS = {
  records: "1. Bring in your records",
  details: "2. Tell us about the store",
  look: "3. Pick the look",
  try: "4. Try a question",
  tag: "5. Add the tag to your site",
};
type Step = keyof typeof STEPS;

/** A form that was sent back, with what was typed in it. */
interface SentBack {
  step: Step;
  problem: string;
  fields?: Fields;
}

export async function showSetup(c: ConsoleContext, refused?: SentBack): Promise<Response> {
  const { shop, desk } = c.var.installation;
  const { config, state } = shop;
  const typedIn = (step: Step): Fields | undefined => (refused?.step === step ? refused.fields : undefined);
  const [tried] = await readConversation(shop, paramOf(c, "tried"), 1, 0);
  const address = (await serverAddress(shop)) ?? "";
  const { reachedAt } = await readSettings(state.db);
  const steps: Record<Step, ReactNode> = {
    records: (
      <>
        {hasSampleRecords(shop) ? (
          <p className="note">
            These are the demo's invented records. Your own will take their place, and the server must then be started
            without --demo.
          </p>
        ) : (
          <Sources sources={readSourceStatuses(shop)} />
        )}
        <AddressForm typed={typedIn("records")?.address} synced={await syncedAddress(shop)} />
        <UploadForm isShared={state.isShared} />
      </>
    ),
    details: <DetailsForm values={typedIn("details") ?? detailsOf(config)} canMail={canMail(desk)} />,
    look: <LookForm values={typedIn("look") ?? lookOf(config)} />,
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
      {doneIn(c, step)}
      {refused?.step === step && <Problem>{refused.problem}</Problem>}
      {steps[step]}
    </section>
  ));
  allowPictures(c);
  return show(c, "Set up your store", [page, <SetupScript key="script" />], refused ? 400 : 200);
}

export function SetupScript(): ReactElement {
  return <script type="module" src={ASSETS.setupScript.path} />;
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
      <Waiting text="Asking…" />
    </Form>
  );
}
