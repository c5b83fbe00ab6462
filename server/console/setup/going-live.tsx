// The checks of `floorwalker doctor`, with what is wrong first, and a link to the page that fixes each.

import type { ReactElement } from "react";
import { pluralize } from "../../format.ts";
import type { CheckName, Finding } from "../../setup/checks/result.ts";
import { runGoingLiveChecks } from "../../setup/doctor.ts";
import { Link } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { CheckLine, showSetupPage } from "./frame.tsx";
import { CONSOLE_ADVICE } from "./imports.ts";

const FIXED_AT: Partial<Record<CheckName, [label: string, path: string]>> = {
  config: ["Go to the store's details", "/setup#details"],
  origins: ["Go to the store's details", "/setup#details"],
  claude: ["Go to Claude", "/setup/claude"],
  sources: ["Go to your records", "/setup#records"],
  orders: ["Go to your records", "/setup#records"],
  mail: ["Go to Mail", "/setup/mail"],
  slack: ["Go to Slack", "/setup/slack"],
  outbox: ["Go to the outbox", "/outbox"],
  server: ["Go to the server's address", "/setup#tag"],
  tag: ["Go to the tag", "/setup#tag"],
};

export async function showGoingLive(c: ConsoleContext): Promise<Response> {
  const findings = await runGoingLiveChecks(c.var.services, CONSOLE_ADVICE);
  const withStatus = (status: Finding["status"]): Finding[] => findings.filter((one) => one.status === status);
  const open = [...withStatus("fault"), ...withStatus("warning")];
  const page = (
    <>
      <p role="status">
        {open.length > 0 ? `${pluralize(open.length, "thing")} to look at.` : "Everything is ready."} All of this was
        checked just now, at no cost. <Link to="/setup/going-live">Check again</Link>
      </p>
      <ul className="checks">
        {[...open, ...withStatus("ok")].map((finding, position) => (
          <li key={position}>
            <CheckLine result={finding}>
              <FixLink {...finding} />
            </CheckLine>
          </li>
        ))}
      </ul>
    </>
  );
  return showSetupPage(c, "Going live", page);
}

/** What only the file can fix has no link. The wording about Claude is the same everywhere. */
function FixLink({ check, fix, consoleFix }: Finding): ReactElement | undefined {
  const [label, path] = FIXED_AT[check] ?? [];
  return path && (consoleFix || (fix && check === "claude")) ? <Link to={path}>{label}</Link> : undefined;
}
