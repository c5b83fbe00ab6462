// The Claude page: the key, the model and the caps. A new key or model is saved only once the API has accepted it.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { z } from "zod";
import type { Config } from "../../config/schema.ts";
import { isReadable } from "../../config/sealing.ts";
import { lockSetting, type Settings, saveSetting } from "../../db/settings.ts";
import { InputError } from "../../errors.ts";
import { formatCap } from "../../format.ts";
import { capsMicros } from "../../meter/ledger.ts";
import { findClaudeVariables, sealApiKey } from "../../meter/meter.ts";
import { MODELS } from "../../meter/models.ts";
import { checkClaude, findKeyProblem } from "../../setup/checks/claude.ts";
import type { Services } from "../../setup/services.ts";
import type { ConsoleContext, ConsoleEnv } from "../ui/context.ts";
import {
  describeVariable,
  type Edit,
  EditForm,
  type FormState,
  formValues,
  handleEditForm,
  parseAll,
  parseField,
  SET_IN_FILE,
  SecretField,
} from "../ui/edit.tsx";
import { Field, type Fields, Form, readFields, Select } from "../ui/forms.tsx";
import { redirectWithFlash } from "../ui/layout.tsx";
import { CheckLine, showSetupPage } from "./frame.tsx";
import { parseChanges, saveChanges, settingFields, settingProps } from "./settings.ts";

type ClaudeSettings = NonNullable<Settings["claude"]>;

const KEY_IS_FIXED = describeVariable("ANTHROPIC_API_KEY");
const modelId = z.enum(
  MODELS.map(({ id }) => id),
  "choose one from the list",
);
const workspaceId = z
  .string()
  .regex(/^(?!sk-)[\w-]{1,100}$/, "expected an id such as wrkspc_01AbC")
  .optional();

export const claudeRoutes = new Hono<ConsoleEnv>()
  .on(["GET", "POST"], "/", (c) => handleEditForm(c, currentFields(c.var.services), showClaude, saveClaude))
  .post("/remove", removeKey);

function currentFields({ config, settings, environment }: Services): Fields {
  return {
    ...settingFields(config(), ["day", "month", "visitor"]),
    ...(!config().setInFile?.includes("model") && { model: config().model }),
    ...(!findClaudeVariables(environment).workspace && { workspace: settings().claude?.workspace }),
  };
}

async function saveClaude(c: ConsoleContext, { changed }: Edit): Promise<Response> {
  const { services, session } = c.var;
  const { key } = await readFields(c);
  if (key && findClaudeVariables(services.environment).hasKey) throw new InputError("fixed", KEY_IS_FIXED);
  const { workspace, model, caps } = parseAll({
    workspace: () => parseField("workspace", "Workspace ID", workspaceId, changed.workspace),
    model: () => "model" in changed && parseField("model", "Model", modelId, changed.model),
    caps: () => parseChanges(changed),
  });
  const change: ClaudeSettings = {
    ...(key && { sealed: sealApiKey(services.hash, key) }),
    ...(model && { model }),
    ...("workspace" in changed && { workspace }),
  };
  // A cap can always be changed, even while the API is down.
  const isChanged = Object.keys(change).length > 0;
  if (isChanged && (key || services.turnDeps.meter?.hasKey())) await tryClaude(services, change);
  await services.state.durableTransaction(async (transaction) => {
    await saveChanges(services.config(), transaction, session.audit, caps);
    if (!isChanged) return;
    const before = await lockSetting(transaction, "claude");
    await saveSetting(transaction, "claude", { ...before, ...change, changedAt: services.now() });
    if (key) await session.audit(transaction, "setting", "Entered a Claude key.");
    if (change.model) await session.audit(transaction, "setting", `Set the model to ${change.model}.`);
    if ("workspace" in change) await session.audit(transaction, "setting", "Changed the Claude workspace.");
  });
  return redirectWithFlash(c, "/setup/claude", "saved");
}

async function tryClaude(services: Services, change: ClaudeSettings): Promise<void> {
  const settings = { ...services.settings(), claude: { ...services.settings().claude, ...change } };
  const config = { ...services.config(), model: change.model ?? services.config().model };
  const problem = await findKeyProblem(
    { ...services, settings: () => settings, config: () => config },
    services.environment,
  );
  if (problem) throw new InputError("claude_refused", problem);
}

async function removeKey(c: ConsoleContext): Promise<Response> {
  await c.var.services.state.durableTransaction(async (transaction) => {
    const { sealed, model } = (await lockSetting(transaction, "claude")) ?? {};
    await saveSetting(transaction, "claude", { model });
    if (sealed !== undefined) await c.var.session.audit(transaction, "setting", "Removed the Claude key.");
  });
  return redirectWithFlash(c, "/setup/claude", "saved");
}

async function showClaude(c: ConsoleContext, form: FormState): Promise<Response> {
  const { services } = c.var;
  const results = form.problem ? [] : await checkClaude(services, services.environment);
  const { day, month } = capsMicros(services.config().caps);
  const page = (
    <>
      {day > month && (
        <p className="note warn">
          The day's cap of {formatCap(day)} is above the month's cap of {formatCap(month)}, so the month's cap stops
          Claude first.
        </p>
      )}
      {results.map((result) => (
        <CheckLine key={result.text} result={result} />
      ))}
      <EditForm action="/setup/claude" form={form} submit="Try and save" busy="Asking Claude. This costs nothing…">
        <KeyFields services={services} form={form} />
        <ModelField config={services.config()} form={form} />
        <CapFields config={services.config()} form={form} />
      </EditForm>
      {services.settings().claude?.sealed !== undefined && (
        <Form action="/setup/claude/remove" className="entry" look="plain" submit="Remove the saved key" />
      )}
    </>
  );
  return showSetupPage(c, "Claude", page, form.problem);
}

function KeyFields({ services, form }: { services: Services; form: FormState }): ReactElement {
  const { hasKey, workspace } = findClaudeVariables(services.environment);
  return (
    <>
      <SecretField
        name="key"
        label="API key"
        hint={hasKey ? KEY_IS_FIXED : "Make one at platform.claude.com, under API keys. It is stored encrypted."}
        isSaved={!hasKey && isReadable(services.hash, services.settings().claude?.sealed)}
        disabled={hasKey}
      />
      <Field
        name="workspace"
        label="Workspace ID"
        hint={workspace ? describeVariable("ANTHROPIC_WORKSPACE_ID") : "Leave this empty unless the key asks for one."}
        defaultValue={workspace ?? formValues(form).workspace}
        disabled={Boolean(workspace)}
        autoCapitalize="none"
      />
    </>
  );
}

function ModelField({ config, form }: { config: Config; form: FormState }): ReactElement {
  if (config.setInFile?.includes("model")) {
    return <Field name="model" label="Model" hint={SET_IN_FILE} defaultValue={config.model} disabled />;
  }
  const hint = "With its price for a million tokens in and out. The first is the cheapest.";
  return (
    <Select name="model" label="Model" hint={hint} defaultValue={formValues(form).model}>
      {MODELS.map(({ id, rates }) => (
        <option key={id} value={id}>
          {`${id} · $${(rates.inputNanos / 1000).toFixed(2)}, $${(rates.outputNanos / 1000).toFixed(2)}`}
        </option>
      ))}
    </Select>
  );
}

function CapFields({ config, form }: { config: Config; form: FormState }): ReactElement {
  return (
    <>
      <h2>Caps, in US dollars</h2>
      <p className="quiet">
        At whichever is reached first, code answers in Claude's place. Refund limits are set only in floorwalker.yaml.
      </p>
      {(["day", "month", "visitor"] as const).map((cap) => (
        <Field key={cap} {...settingProps(config, form, cap)} inputMode="decimal" />
      ))}
    </>
  );
}
