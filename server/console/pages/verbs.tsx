// The verb map and the pause switch. Every request reads the settings first, so a change holds at once everywhere.

import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ReactElement } from "react";
import { lockSetting, saveSetting } from "../../db/settings.ts";
import type { ModelStatus } from "../../embeddings/embeddings.ts";
import { findRecordedRefusal } from "../../setup/checks/claude.ts";
import { describeEmbeddings } from "../../setup/checks/embeddings.ts";
import type { CheckResult } from "../../setup/checks/result.ts";
import { Link, Section, Status } from "../ui/components.tsx";
import { type ConsoleContext, type ConsoleEnv, useServices } from "../ui/context.ts";
import { Checkbox, Form } from "../ui/forms.tsx";
import { Flash, redirectWithFlash, showPage } from "../ui/layout.tsx";
import { type DescribedVerb, describeAgents, LEVEL_NAMES } from "./agents.tsx";

export const verbRoutes = new Hono<ConsoleEnv>()
  .get("/verbs", showVerbs)
  .post("/verbs", setLevel)
  .post("/pause", setPause);

async function setLevel(c: ConsoleContext): Promise<Response> {
  const { services, fields } = c.var;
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
  const { paused } = c.var.fields;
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

async function showVerbs(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const page = (
    <>
      <p>
        A change holds from the next message, and is written to the <Link to="/log">log</Link>. Anyone can read these
        levels at <a href="/agents">/agents</a>.
      </p>
      <PauseSwitch refusal={await findRecordedRefusal(services)} />
      <Section title="The local model">
        <LocalModelStatus status={services.embeddings.status} />
      </Section>
      {describeAgents(services.config().verbs).map(({ name, role, verbs }) => (
        <Section key={name} title={`The ${name} agent`}>
          <p className="quiet">{role}</p>
          {verbs.map((verb) => (
            <VerbForm key={verb.verb} {...verb} />
          ))}
        </Section>
      ))}
    </>
  );
  return showPage(c, "Verbs", page);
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

function PauseSwitch({ refusal }: { refusal?: CheckResult }): ReactElement {
  const services = useServices();
  const { model } = services.config();
  const isPaused = services.isPaused();
  const hasKey = services.turnDeps.meter?.hasKey();
  const keyState = refusal ? <Status tone="bad">Refused</Status> : <Status tone="good">In use</Status>;
  const running = hasKey ? keyState : <Status tone="warn">No API key</Status>;
  return (
    <Section title="Claude">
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
    </Section>
  );
}

function VerbForm({ verb, does, level: saved, choices }: DescribedVerb): ReactElement {
  const submit = `Save the level of “${does}”`;
  const radios = choices.map(({ level, meaning }) => {
    const words = { label: `${level} · ${LEVEL_NAMES[level]}`, hint: meaning };
    return <Checkbox key={level} type="radio" name="level" value={level} defaultChecked={level === saved} {...words} />;
  });
  return (
    <Form action="/verbs" fields={{ verb }} id={verb} className="entry" data-keep submit={submit} look="second">
      <fieldset>
        <legend>
          {does} <code>{verb}</code>
        </legend>
        <Flash section={verb} />
        {radios}
      </fieldset>
    </Form>
  );
}
