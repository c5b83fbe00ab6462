// What the pages beneath Setup share: the links between them, a check's result, and the form that removes a connection.

import type { ReactElement, ReactNode } from "react";
import type { CheckResult } from "../../setup/checks/result.ts";
import { Status } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";
import { Form } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { Filters } from "../ui/lists.tsx";

const SETUP_PAGES = {
  Steps: `${CONSOLE}/setup`,
  Claude: `${CONSOLE}/setup/claude`,
  Mail: `${CONSOLE}/setup/mail`,
  Slack: `${CONSOLE}/setup/slack`,
  Connectors: `${CONSOLE}/setup/connectors`,
  "Going live": `${CONSOLE}/setup/going-live`,
  Password: `${CONSOLE}/password`,
};

export function showSetupPage(c: ConsoleContext, title: string, page: ReactNode): Response {
  const current = Object.values(SETUP_PAGES).findLast((path) => c.req.path.startsWith(path)) ?? "";
  const framed = (
    <>
      <Filters links={SETUP_PAGES} current={current} label="Setup" />
      {page}
    </>
  );
  return showPage(c, title, framed);
}

export function RemoveForm({ page, of, submit }: { page: string; of?: string; submit: string }): ReactElement {
  return (
    <Form action={`/setup/${page}/remove`} fields={{ of }} data-keep className="entry" look="plain" submit={submit} />
  );
}

const STATUS_WORDS = { ok: ["good", "Ready"], warning: ["warn", "To do"], fault: ["bad", "Broken"] } as const;

export function CheckLine({ result, children }: { result: CheckResult; children?: ReactNode }): ReactElement {
  const [tone, word] = STATUS_WORDS[result.status];
  return (
    <p>
      <Status tone={tone}>{word}</Status> · {result.text} {result.consoleFix ?? result.fix} {children}
    </p>
  );
}
