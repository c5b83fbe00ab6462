import type { ReactElement } from "react";
import type { Contact, PartOf } from "../../../tools/parts.ts";
import { chat } from "../chat/state.ts";
import type { ChatTurn } from "../chat/turns.ts";
import { useStore } from "../store.ts";
import { words } from "../words.ts";
import { CaseForm } from "./case-form.tsx";
import { isWebAddress, OneTimeButton, WebLink } from "./elements.tsx";

/** "+44 (0)20": the zero is dialled only from inside the country. */
const TRUNK_ZERO = /(\+\d+\W*)\(0\)/;
/** Brackets around more than an area code, such as opening hours. */
const NOTE = /\((?![\d\s+]+\))[^)]*\)/g;
const FIGURES = /\+?\d[\d\s()./-]*/g;
/** A slash after more digits than a country and area code have starts another number, or another ending. */
const BEFORE_ANOTHER = /^(?:\+\d\D*\d|(?!\+))(?:\D*\d){7}[^/]*(?=\/)/;
const DIALABLE = /^\+?\d{6,15}$/;

interface Props {
  handoff: PartOf<"handoff">;
  turn: ChatTurn;
  isLatest: boolean;
  /** Only the last hand-off leads to the form. */
  isLast: boolean;
}

export function Handoff({ handoff, turn, isLatest, isLast }: Props): ReactElement {
  const reference = useStore(chat, "caseReference");
  const isNamed = turn.parts.some((part) => part.type === "notice" && part.reference);
  const isWriting = useStore(chat, "writingIn") === turn.key;
  const canWrite = useStore(chat, "conversation") !== null && isLast;

  return (
    <div className="handoff">
      <ContactLinks contact={handoff.contact} />
      {isLatest && reference && !isNamed && (
        <p className="quiet" aria-live="off">
          {words.say("reference", { reference })}
        </p>
      )}
      {canWrite && isWriting && <CaseForm draft={handoff.draft ?? findLastMessage(chat.get().turns)} />}
      {canWrite && !isWriting && (
        <OneTimeButton label={words.say("case_start")} onPress={() => chat.set({ writingIn: turn.key })} />
      )}
    </div>
  );
}

/** For when the server cannot be asked. Nothing, if the store gave no way to reach it. */
export function StoreContact(): ReactElement | null {
  const { contact } = words;
  if (!contact?.email && !contact?.phone && !contact?.url) return null;
  return (
    <div className="handoff">
      <ContactLinks contact={contact} />
    </div>
  );
}

function ContactLinks({ contact = {} }: { contact?: Contact }): ReactElement {
  const { email, phone, url, replyTime } = contact;
  return (
    <div>
      <h3>{words.say("reach_person")}</h3>
      {replyTime && (
        <p className="quiet">
          <bdi>{replyTime}</bdi>
        </p>
      )}
      <p className="ways">
        {email && (
          <a href={`mailto:${email}`} dir="ltr">
            {email}
          </a>
        )}
        {phone && (
          <a href={dialLink(phone)} dir="ltr">
            {phone}
          </a>
        )}
        {isWebAddress(url) && <WebLink href={url}>{words.say("contact_page")}</WebLink>}
      </p>
    </div>
  );
}

/** What the shopper last put in their own words, since the store last had a message. */
function findLastMessage(turns: ChatTurn[]): string {
  // A turn that was read back no longer says how it was asked, and one that the store added has no message.
  const found = turns.findLast(({ act, message }) => (act ? "message" in act : message !== words.say("asked_person")));
  return found?.message ?? "";
}

/** The store's phone is free text, and a link that dials the wrong number is worse than none. */
export function dialLink(phone: string): string | undefined {
  const plain = phone.normalize("NFKC").replace(/[\p{Pd}−]/gu, "-");
  const runs = plain.replace(TRUNK_ZERO, "$1").replace(NOTE, ";").match(FIGURES) ?? [];
  const number = runs
    // One that stops at a hyphen goes on in letters.
    .filter((run) => !run.endsWith("-"))
    .map((run) => (BEFORE_ANOTHER.exec(run)?.[0] ?? run).replace(/[^\d+]/g, ""))
    .find((digits) => DIALABLE.test(digits));
  return number && `tel:${number}`;
}
