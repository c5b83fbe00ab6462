// The Claude page: the key, the model and the caps. A new key or model is saved only once the API has accepted it.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { z } from "zod";
import { isReadable } from "../../config/sealing.ts";
import { lockSetting, type Settings, saveSetting } from "../../db/settings.ts";
import { InputError } from "../../errors.ts";
import { formatCap } from "../../format.ts";
import { capsMicros } from "../../meter/ledger.ts";
import { findClaudeVariables, sealApiKey } from "../../meter/meter.ts";
import { MODELS } from "../../meter/models.ts";
import { checkClaude, findKeyProblem } from "../../setup/checks/claude.ts";
import type { Services } from "../../setup/services.ts";
import { type ConsoleContext, type ConsoleEnv, type Fields, useServices } from "../ui/context.ts";
import { EditForm, Field, SecretField, Select } from "../ui/forms.tsx";
import { redirectWithFlash } from "../ui/layout.tsx";
import { handleEdit, parseForm, readEdit } from "../ui/requests.ts";
import { CheckLine, RemoveForm, showSetupPage } from "./frame.tsx";
import {
  changeSettings,
  describeVariable,
  SET_IN_FILE,
  SETTING_LABELS,
  type SettingName,
  saveChanges,
  settingFields,
  settingProps,
  settingsForm,
} from "./settings.ts";

type ClaudeSettings = NonNullable<Settings["claude"]>;

const CAPS: SettingName[] = ["day", "month", "visitor"];
const KEY_IS_FIXED = describeVariable("ANTHROPIC_API_KEY");
const LABELS = { workspace: "Workspace ID", model: "Model", ...SETTING_LABELS };
const MODEL_IDS = MODELS.map(({ id }) => id);

const claudeForm = settingsForm.extend({
  model: z.enum(MODEL_IDS, "choose one from the list").exactOptional(),
  workspace: z
    .string()
    .regex(/^(?!sk-)[\w-]{1,100}$/, "expected an id such as wrkspc_01AbC")
    .optional(),
});

export const claudeRoutes = new Hono<ConsoleEnv>()
  .get("/", showClaude)
  .post("/", handleEdit(saveClaude, showClaude))
  .post("/remove", removeKey);

function savedFields({ config, settings, environment }: Services): Fields {
  return {
    ...settingFields(config(), CAPS),
    ...(!config().setInFile?.includes("model") && { model: config().model }),
    ...(!findClaudeVariables(environment).workspace && { workspace: settings().claude?.workspace }),
  };
}

async function saveClaude(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const { key } = c.var.fields;
  if (key && findClaudeVariables(services.environment).hasKey) throw new InputError("fixed", KEY_IS_FIXED);
  const { changed } = readEdit(c, savedFields(services));
  const { workspace, model, ...caps } = parseForm(claudeForm, LABELS, changed);
  const change: ClaudeSettings = {
    ...(key && { sealed: sealApiKey(services.hash, key) }),
    ...(model && { model }),
    ...("workspace" in changed && { workspace }),
  };
  // A cap can always be changed, even while the API is down.
  const isChanged = Object.keys(change).length > 0;
  if (isChanged && (key || services.turnDeps.meter?.hasKey())) await tryClaude(services, change);
  await services.state.durableTransaction(async (transaction) => {
    await saveChanges(c, transaction, caps);
    if (!isChanged) return;
    const before = await lockSetting(transaction, "claude");
    await saveSetting(transaction, "claude", { ...before, ...change, changedAt: services.now() });
    if (key) await session.audit(transaction, "setting", "Entered a Claude key.");
    if (model) await session.audit(transaction, "setting", `Set the model to ${model}.`);
    if ("workspace" in change) await session.audit(transaction, "setting", "Changed the Claude workspace.");
  });
  return redirectWithFlash(c, "/setup/claude", "saved");
}

async function tryClaude(services: Services, change: ClaudeSettings): Promise<void> {
  const settings = { ...services.settings(), claude: { ...services.settings().claude, ...change } };
  const config = { ...services.config(), model: change.model ?? services.config().model };
  const changed = { ...services, settings: () => settings, config: () => config };
  const problem = await findKeyProblem(changed, services.environment);
  if (problem) throw new InputError("claude_refused", problem);
}

async function removeKey(c: ConsoleContext): Promise<Response> {
  await changeSettings(c, async (transaction) => {
    const { sealed, model } = (await lockSetting(transaction, "claude")) ?? {};
    await saveSetting(transaction, "claude", { model });
    return sealed !== undefined && "Removed the Claude key.";
  });
  return redirectWithFlash(c, "/setup/claude", "saved");
}

async function showClaude(c: ConsoleContext): Promise<Response> {
  const { services, refusal } = c.var;
  const results = refusal ? [] : await checkClaude(services, services.environment);
  const { day, month } = capsMicros(services.config().caps);
  const saved = savedFields(services);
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
      <EditForm action="/setup/claude" saved={saved} submit="Try and save" busy="Asking Claude. This costs nothing…">
        <KeyFields />
        <ModelField />
        <h2>Caps, in US dollars</h2>
        <p className="quiet">
          At whichever is reached first, code answers in Claude's place. Refund limits are set only in floorwalker.yaml.
        </p>
        {CAPS.map((cap) => (
          <Field key={cap} {...settingProps(services.config(), cap)} inputMode="decimal" />
        ))}
      </EditForm>
      {services.settings().claude?.sealed !== undefined && <RemoveForm page="claude" submit="Remove the saved key" />}
    </>
  );
  return showSetupPage(c, "Claude", page);
}

function KeyFields(): ReactElement {
  const { environment, hash, settings } = useServices();
  const { hasKey, workspace } = findClaudeVariables(environment);
  const keyHint = hasKey ? KEY_IS_FIXED : "Make one at platform.claude.com, under API keys. It is stored encrypted.";
  const isSaved = !hasKey && isReadable(hash, settings().claude?.sealed);
  const workspaceProps = workspace
    ? { hint: describeVariable("ANTHROPIC_WORKSPACE_ID"), defaultValue: workspace, disabled: true }
    : { hint: "Leave this empty unless the key asks for one." };
  return (
    <>
      <SecretField name="key" label="API key" hint={keyHint} isSaved={isSaved} disabled={hasKey} />
      <Field name="workspace" label={LABELS.workspace} {...workspaceProps} autoCapitalize="none" />
    </>
  );
}

function ModelField(): ReactElement {
  const { model, setInFile } = useServices().config();
  if (setInFile?.includes("model"))
    return <Field name="model" label="Model" hint={SET_IN_FILE} defaultValue={model} disabled />;
  const hint = "With its price for a million tokens in and out. The first is the cheapest.";
  const formatRate = (nanos: number): string => `$${(nanos / 1000).toFixed(2)}`;
  const options = MODELS.map(({ id, rates }): [string, string] => {
    return [id, `${id} · ${formatRate(rates.inputNanos)}, ${formatRate(rates.outputNanos)}`];
  });
  return <Select name="model" label="Model" hint={hint} options={options} />;
}
