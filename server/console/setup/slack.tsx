// The Slack page. An address is saved only once a test message has been posted to it.

import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { secureUrl } from "../../config/source-schema.ts";
import { InputError } from "../../errors.ts";
import { canSlack, sealSlackUrl, sendToSlack } from "../../outbox/slack.ts";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import { EditForm, SecretField } from "../ui/forms.tsx";
import { redirectWithFlash, storeName } from "../ui/layout.tsx";
import { handleEdit, parseForm } from "../ui/requests.ts";
import { RemoveForm, showSetupPage } from "./frame.tsx";
import { describeVariable, replaceSetting } from "./settings.ts";

const LABELS = { webhook: "Webhook address" };
const IS_FIXED = describeVariable("FLOORWALKER_SLACK_WEBHOOK");

/** A channel's own page would answer 200 too. */
const webhookUrl = secureUrl.refine(
  (url) => !/^(?!hooks\.slack\.com$)(?:.*\.)?slack\.com$/.test(URL.parse(url)?.hostname ?? ""),
  "that is a page in Slack, and a webhook starts with https://hooks.slack.com/",
);

export const slackRoutes = new Hono<ConsoleEnv>()
  .get("/", showSlack)
  .post("/", handleEdit(saveSlack, showSlack))
  .post("/remove", async (c) => {
    await replaceSetting(c, "slack", undefined, "Removed the Slack address.");
    return redirectWithFlash(c, "/setup/slack", "saved");
  });

async function saveSlack(c: ConsoleContext): Promise<Response> {
  const { outbox, hash, config } = c.var.services;
  const { webhook } = c.var.fields;
  if (webhook && outbox.slackUrl) throw new InputError("fixed", IS_FIXED);
  const isNew = webhook !== undefined || !canSlack(outbox);
  const url = isNew && parseForm(z.object({ webhook: webhookUrl }), LABELS, { webhook }).webhook;
  const slack = url ? { sealed: sealSlackUrl(hash, url) } : outbox.settings().slack;
  const text = `This is a test from the console of ${storeName(config())}. The digest, and news of each case, will come here.`;
  const result = await sendToSlack({ ...outbox, settings: () => ({ slack }) }, randomUUID(), { subject: "", text });
  if (result.kind !== "done") throw new InputError("slack_failed", `The test was not posted. ${result.cause}`);
  if (isNew) await replaceSetting(c, "slack", slack, "Entered a Slack address.");
  return redirectWithFlash(c, "/setup/slack", "tested");
}

function showSlack(c: ConsoleContext): Response {
  const { outbox } = c.var.services;
  const isFixed = outbox.slackUrl !== undefined;
  const hint = isFixed ? IS_FIXED : "It starts with https://hooks.slack.com/, and is stored encrypted.";
  const isSaved = !isFixed && canSlack(outbox);
  const page = (
    <>
      <p>
        The digest, and news of each case, can also go to a channel. At api.slack.com/apps, make an app, switch on
        Incoming Webhooks, and add one for your channel.
      </p>
      <EditForm action="/setup/slack" submit="Post a test and save" busy="Posting a test…">
        <SecretField name="webhook" label={LABELS.webhook} hint={hint} isSaved={isSaved} disabled={isFixed} />
      </EditForm>
      {outbox.settings().slack && <RemoveForm page="slack" submit="Remove the saved address" />}
    </>
  );
  return showSetupPage(c, "Slack", page);
}
