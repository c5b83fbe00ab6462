// The verb map and the pause switch. Every request reads the settings first, so a change holds at once everywhere.

import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ReactElement } from "react";
import type { Installation } from "../../installation.ts";
import { lockSetting, saveSetting } from "../../shop/settings.ts";
import { Status } from "../ui/figures.tsx";
import { Checkbox, Form } from "../ui/forms.tsx";
import { readFields } from "../ui/input.ts";
import { flashMessage, redirectWithFlash, showPage } from "../ui/show.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/viewer.ts";
import { type DescribedVerb, describeAgents, LEVEL_NAMES } from "./meanings.ts";

export const verbRoutes = new Hono<ConsoleEnv>()
  .get("/verbs", (c) => showPage(c, "Verbs", <VerbsPage c={c} />))
  .post("/verbs", setLevel)
  .post("/pause", setPause);

async function setLevel(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const fields = await readFields(c);
  const verbs = describeAgents(shop.config.verbs).flatMap((agent) => agent.verbs);
  const found = verbs.find(({ verb }) => verb === fields.verb);
  const level = found?.choices.find((choice) => String(choice.level) === fields.level)?.level;
  if (!found || level === undefined) {
    throw new HTTPException(400, { message: "There is no such verb, or it has no such level. Nothing was changed." });
  }
  const { verb } = found;
  if (level !== found.level) {
    await shop.state.durableTransaction(async (transaction) => {
      await saveSetting(transaction, "verbs", { ...(await lockSetting(transaction, "verbs")), [verb]: level });
      await c.var.session.audit(transaction, "verb", `Moved ${verb} from level ${found.level} to level ${level}.`);
    });
  }
  return redirectWithFlash(c, `/verbs#${verb}`, "saved");
}

async function setPause(c: ConsoleContext): Promise<Response> {
  const { shop } = c.var.installation;
  const { paused } = await readFields(c);
  if (paused !== "yes" && paused !== "no") throw new HTTPException(400, { message: "Say whether to pause or resume." });
  const isPaused = paused === "yes";
  if (isPaused !== shop.isPaused) {
    await shop.state.durableTransaction(async (transaction) => {
      await saveSetting(transaction, "paused", isPaused);
      await c.var.session.audit(transaction, "pause", isPaused ? "Paused the model." : "Resumed the model.");
    });
  }
  return redirectWithFlash(c, "/verbs", "saved");
}

function VerbsPage({ c }: { c: ConsoleContext }): ReactElement {
  const { installation } = c.var;
  return (
    <>
      <p>
        A change holds from the next message, and is written to the <a href="/console/log">log</a>. Anyone can read
        these levels at <a href="/agents">/agents</a>.
      </p>
      <PauseSwitch {...installation} />
      {describeAgents(installation.shop.config.verbs).map(({ name, role, verbs }) => (
        <section key={name}>
          <h2>The {name} agent</h2>
          <p className="quiet">{role}</p>
          {verbs.map((verb) => (
            <VerbForm key={verb.verb} {...verb} done={flashMessage(c, verb.verb)} />
          ))}
        </section>
      ))}
    </>
  );
}

function PauseSwitch({ shop, meter }: Installation): ReactElement {
  const running = meter ? <Status tone="good">In use</Status> : <Status tone="warn">No API key</Status>;
  return (
    <section>
      <h2>The model</h2>
      <p>
        {shop.isPaused ? <Status tone="warn">Paused</Status> : running} · {shop.config.model}. A pause stops all model
        calls and their cost. Code goes on answering from the same records.
      </p>
      <Form action="/pause" fields={{ paused: shop.isPaused ? "no" : "yes" }}>
        <button type="submit">{shop.isPaused ? "Resume the model" : "Pause the model"}</button>
      </Form>
    </section>
  );
}

function VerbForm({ verb, does, level, choices, done }: DescribedVerb & { done?: ReactElement }): ReactElement {
  return (
    <Form action="/verbs" fields={{ verb }} id={verb} className="entry">
      <fieldset>
        <legend>
          {does} <code>{verb}</code>
        </legend>
        {done}
        {choices.map((choice) => (
          <Checkbox
            key={choice.level}
            type="radio"
            name="level"
            value={choice.level}
            defaultChecked={choice.level === level}
            label={
              <>
                {choice.level} · {LEVEL_NAMES[choice.level]}
                <small>{choice.meaning}</small>
              </>
            }
          />
        ))}
      </fieldset>
      <button type="submit" className="second">
        Set the level of {verb}
      </button>
    </Form>
  );
}
