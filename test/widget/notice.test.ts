import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Notice } from "../../widget/panel/parts/messages.tsx";

test("a merchant's line that gives the case's reference twice is shown whole", () => {
  const notice = { code: "case_opened", reference: "K7M3", text: "This is case K7M3. Quote K7M3 when you call." };

  const html = renderToStaticMarkup(createElement(Notice, { notice }));

  expect(html.replace(/<[^>]+>/g, "")).toBe(notice.text);
});
