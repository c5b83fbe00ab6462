// What the three lists of the Knowledge page share: their tabs, and the search.

import type { ReactNode } from "react";
import { Filters } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";
import { Field, readParam } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";

const TABS = {
  Sources: `${CONSOLE}/knowledge`,
  Products: `${CONSOLE}/knowledge/products`,
  Passages: `${CONSOLE}/knowledge/passages`,
};
type Tab = keyof typeof TABS;

export function showList(c: ConsoleContext, tab: Tab, list: ReactNode): Response {
  const only = readParam(c, "only");
  const page = (
    <>
      <Filters links={TABS} current={TABS[tab]} label="Knowledge" />
      <search>
        <form action={TABS[tab]} className="search">
          {only && <input type="hidden" name="only" value={only} />}
          <Field name="q" type="search" label={`Search ${tab.toLowerCase()}`} defaultValue={readParam(c, "q")} />
          <button type="submit" className="second">
            Search
          </button>
        </form>
      </search>
      {list}
    </>
  );
  return showPage(c, "Knowledge", page);
}
