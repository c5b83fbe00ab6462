import type { ReactElement, ReactNode } from "react";

interface Props {
  href: string | null | undefined;
  children: ReactNode;
}

/** Only an http or https address becomes a link. One that leaves the store's site opens in a new tab. */
export function WebLink({ href, children }: Props): ReactElement {
  if (!href || !/^https?:\/\//i.test(href)) return <span>{children}</span>;
  const leavesSite = new URL(href).hostname.replace(/^www\./, "") !== location.hostname.replace(/^www\./, "");
  return (
    <a href={href} target={leavesSite ? "_blank" : undefined} rel={leavesSite ? "noreferrer" : undefined}>
      {children}
    </a>
  );
}
