import type { ReactElement } from "react";
import type { Contact } from "../../../tools/parts.ts";
import { WORDS } from "../wording.ts";
import { WebLink } from "./web-link.tsx";

export function Handoff({ contact = {} }: { contact: Contact | undefined }): ReactElement {
  const { email, phone, url, replyTime } = contact;
  if (!email && !phone && !url) return <p className="handoff">{WORDS.noContact}</p>;
  return (
    <div className="handoff">
      <p>{WORDS.reachAPerson}</p>
      <p className="ways">
        {email && <a href={`mailto:${email}`}>{email}</a>}
        {phone && <a href={`tel:${phone.replace(/[^\d+]/g, "")}`}>{phone}</a>}
        {url && <WebLink href={url}>{WORDS.contactPage}</WebLink>}
      </p>
      {replyTime && <p className="quiet">{replyTime}</p>}
    </div>
  );
}
