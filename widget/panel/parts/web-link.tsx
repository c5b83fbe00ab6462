import type { MouseEvent, ReactElement, ReactNode } from "react";
import { usePanel } from "../context.ts";

interface Props {
  href: string | null | undefined;
  className?: string;
  onFollow?(): void;
  children: ReactNode;
}

export function isWebAddress(address: string | null | undefined): address is string {
  return /^https?:\/\//i.test(address ?? "");
}

/** Not `new URL`: an old page may have a variable of its own by that name. */
function siteOf(href: string): string {
  return Object.assign(document.createElement("a"), { href }).hostname.replace(/^www\./, "");
}

/** Only an http or https address becomes a link. One that leaves the store's site opens in a new tab. */
export function WebLink({ href, className, onFollow, children }: Props): ReactElement {
  const { words, onLeave } = usePanel();
  if (!isWebAddress(href)) return <span>{children}</span>;
  const staysOnSite = siteOf(href) === siteOf(location.href);
  const newTab = { target: "_blank", rel: "noreferrer", "aria-description": words.say("new_tab") };

  function follow({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    onFollow?.();
    if (staysOnSite && !ctrlKey && !metaKey && !shiftKey) onLeave();
  }

  return (
    <a href={href} className={className} onClick={follow} {...(!staysOnSite && newTab)}>
      {children}
    </a>
  );
}
