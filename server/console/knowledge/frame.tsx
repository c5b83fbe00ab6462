// What the three lists of the Knowledge page share: their tabs, and the search.

import type { ReactNode } from "react";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";
import { SearchForm } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { Filters } from "../ui/lists.tsx";
import { readParam } from "../ui/requests.ts";

const TABS = {
  Sources: `${CONSOLE}/knowledge`,
  Products: `${CONSOLE}/knowledge/products`,
  Passages: `${CONSOLE}/knowledge/passages`,
};
type Tab = keyof typeof TABS;

export function showList(c: ConsoleContext, tab: Tab, list: ReactNode): Response {
  const only = readParam(c, "only") || undefined;
  const page = (
    <>
      <Filters links={TABS} current={TABS[tab]} label="Knowledge" />
      <SearchForm label={`Search ${tab.toLowerCase()}`} defaultValue={readParam(c, "q")} fields={{ only }} />
      {list}
    </>
  );
  return showPage(c, "Knowledge", page);
}
