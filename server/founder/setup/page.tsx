// The first-run page: from nothing to a script tag, with no terminal.

import type { ReactElement, ReactNode } from "react";
import { MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { canMail } from "../../desk/outbox/mail.ts";
import { readSettings } from "../../shop/settings.ts";
import { readSourceStatuses } from "../../sources/status.ts";
import { allowRemoteImages } from "../access/guards.ts";
import { serverAddress } from "../address.ts";
import { readTurnsWithCost } from "../conversations/records.ts";
import { TurnRecord } from "../conversations/turn.tsx";
import { hasSampleRecords } from "../sample/history.ts";
import { ASSETS } from "../ui/assets.ts";
import { Field, Form, FormError } from "../ui/forms.tsx";
import { type Fields, readParam } from "../ui/input.ts";
import { flashMessage, showPage } from "../ui/show.tsx";
import type { ConsoleContext } from "../ui/viewer.ts";
import { AddressForm, BusyNote, Sources, UploadForm } from "./record-forms.tsx";
import { AppearanceForm, DetailsForm } from "./setting-forms.tsx";
import { appearanceFields, detailFields } from "./settings.ts";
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
interface RejectedForm {
  step: Step;
  problem: string;
  fields?: Fields;
}

export async function showSetup(c: ConsoleContext, refused?: RejectedForm): Promise<Response> {
  const { shop, desk } = c.var.installation;
  const { config, state } = shop;
  const typedIn = (step: Step): Fields | undefined => (refused?.step === step ? refused.fields : undefined);
  const [tried] = await readTurnsWithCost(shop, readParam(c, "tried"), 1, 0);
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
    details: <DetailsForm values={typedIn("details") ?? detailFields(config)} canMail={canMail(desk)} />,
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
      <BusyNote text="Asking…" />
    </Form>
  );
}
