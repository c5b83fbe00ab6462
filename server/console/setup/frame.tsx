// What the pages beneath Setup share: the links between them, and how a check's result is shown.

import type { ReactElement, ReactNode } from "react";
import type { CheckResult } from "../../setup/checks/result.ts";
import { Filters, Status } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";
import { SetupScript } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";

const SETUP_PAGES = {
  Steps: `${CONSOLE}/setup`,
  Claude: `${CONSOLE}/setup/claude`,
  Mail: `${CONSOLE}/setup/mail`,
  Slack: `${CONSOLE}/setup/slack`,
  Connectors: `${CONSOLE}/setup/connectors`,
  "Going live": `${CONSOLE}/setup/going-live`,
  Password: `${CONSOLE}/password`,
};

export function showSetupPage(c: ConsoleContext, title: string, page: ReactNode, problem?: string): Response {
  const current = Object.values(SETUP_PAGES).findLast((path) => c.req.path.startsWith(path)) ?? "";
  const framed = (
    <>
      <Filters links={SETUP_PAGES} current={current} label="Setup" />
      {page}
      <SetupScript />
    </>
  );
  return showPage(c, title, framed, problem ? 400 : 200);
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
