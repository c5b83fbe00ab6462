// The verb map and the pause switch. Every request reads the settings first, so a change holds at once everywhere.

import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ReactElement } from "react";
import { lockSetting, saveSetting } from "../../db/settings.ts";
import type { ModelStatus } from "../../embeddings/embeddings.ts";
import { findRecordedRefusal } from "../../setup/checks/claude.ts";
import { describeEmbeddings } from "../../setup/checks/embeddings.ts";
import type { CheckResult } from "../../setup/checks/result.ts";
import type { Services } from "../../setup/services.ts";
import { Status } from "../ui/components.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import { Checkbox, Form, readFields, SetupScript } from "../ui/forms.tsx";
import { flashMessage, redirectWithFlash, showPage } from "../ui/layout.tsx";
import { type DescribedVerb, describeAgents, LEVEL_NAMES } from "./agents.tsx";

export const verbRoutes = new Hono<ConsoleEnv>()
  .get("/verbs", async (c) =>
    showPage(c, "Verbs", <VerbsPage c={c} refusal={await findRecordedRefusal(c.var.services)} />),
  )
  .post("/verbs", setLevel)
  .post("/pause", setPause);

async function setLevel(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const fields = await readFields(c);
  const verbs = describeAgents(services.config().verbs).flatMap((agent) => agent.verbs);
  const found = verbs.find(({ verb }) => verb === fields.verb);
  const level = found?.choices.find((choice) => String(choice.level) === fields.level)?.level;
  if (!found || level === undefined) {
    throw new HTTPException(400, { message: "There is no such verb, or it has no such level. Nothing was changed." });
  }
  const { verb } = found;
  if (level !== found.level) {
    await services.state.durableTransaction(async (transaction) => {
      await saveSetting(transaction, "verbs", { ...(await lockSetting(transaction, "verbs")), [verb]: level });
      await c.var.session.audit(transaction, "verb", `Moved ${verb} from level ${found.level} to level ${level}.`);
    });
  }
  return redirectWithFlash(c, `/verbs#${verb}`, "saved");
}

async function setPause(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const { paused } = await readFields(c);
  if (paused !== "yes" && paused !== "no") throw new HTTPException(400, { message: "Say whether to pause or resume." });
  const isPaused = paused === "yes";
  if (isPaused !== services.isPaused()) {
    await services.state.durableTransaction(async (transaction) => {
      await saveSetting(transaction, "paused", isPaused);
      await c.var.session.audit(transaction, "pause", isPaused ? "Paused the model." : "Resumed the model.");
    });
  }
  return redirectWithFlash(c, "/verbs", "saved");
}

function VerbsPage({ c, refusal }: { c: ConsoleContext; refusal?: CheckResult }): ReactElement {
  const { services } = c.var;
  return (
    <>
      <p>
        A change holds from the next message, and is written to the <a href="/console/log">log</a>. Anyone can read
        these levels at <a href="/agents">/agents</a>.
      </p>
      <PauseSwitch services={services} refusal={refusal} />
      <section>
        <h2>The local model</h2>
        <LocalModelStatus status={services.embeddings.status} />
      </section>
      {describeAgents(services.config().verbs).map(({ name, role, verbs }) => (
        <section key={name}>
          <h2>The {name} agent</h2>
          <p className="quiet">{role}</p>
          {verbs.map((verb) => (
            <VerbForm key={verb.verb} {...verb} done={flashMessage(c, verb.verb)} />
          ))}
        </section>
      ))}
      <SetupScript />
    </>
  );
}

const MODEL_STATES = { ready: ["good", "Ready"], loading: ["warn", "Loading"], off: ["warn", "Off"] } as const;

export function LocalModelStatus({ status }: { status: ModelStatus }): ReactElement {
  const { text, fix } = describeEmbeddings(status);
  const [tone, word] = MODEL_STATES[status.state];
  return (
    <p>
      <Status tone={tone}>{word}</Status> · {text} {fix}
    </p>
  );
}

function PauseSwitch({ services, refusal }: { services: Services; refusal?: CheckResult }): ReactElement {
  const { model } = services.config();
  const isPaused = services.isPaused();
  const hasKey = services.turnDeps.meter?.hasKey();
  const keyState = refusal ? <Status tone="bad">Refused</Status> : <Status tone="good">In use</Status>;
  const running = hasKey ? keyState : <Status tone="warn">No API key</Status>;
  return (
    <section>
      <h2>Claude</h2>
      <p>
        {isPaused ? <Status tone="warn">Paused</Status> : running} · {model}. A pause stops all model calls and their
        cost. Code goes on answering from the same records.
      </p>
      {hasKey && refusal && <p className="note warn">{`${refusal.text} ${refusal.fix}`}</p>}
      <Form
        action="/pause"
        fields={{ paused: isPaused ? "no" : "yes" }}
        submit={isPaused ? "Resume the model" : "Pause the model"}
      />
    </section>
  );
}

function VerbForm({ verb, does, level, choices, done }: DescribedVerb & { done?: ReactElement }): ReactElement {
  return (
    <Form
      action="/verbs"
      fields={{ verb }}
      id={verb}
      className="entry"
      data-keep
      submit={`Save the level of “${does}”`}
      look="second"
    >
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
    </Form>
  );
}
