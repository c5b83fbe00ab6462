import type { ReactElement } from "react";
import { allowedOrigins } from "../../http/guards.ts";
import type { Config } from "../../shop/config-schema.ts";
import { scriptTag } from "../address.ts";
import { Field, Form } from "../ui/forms.tsx";

interface TagProps {
  address: string;
  config: Config;
  /** The address is only where the server listens, which behind a host's proxy is not where it is reached. */
  isGuess: boolean;
}

export function Tag({ address, config, isGuess }: TagProps): ReactElement {
  const origins = allowedOrigins(config).filter((origin) => URL.canParse(origin));
  return (
    <>
      <p>
        Paste it just before <code>&lt;/body&gt;</code> in your theme. In Shopify that is <code>theme.liquid</code>,
        under Online Store, Themes, Edit code.
      </p>
      <pre>
        <code id="tag-text" data-guess={isGuess ? address : undefined}>
          {scriptTag(address)}
        </code>
      </pre>
      <button type="button" id="copy" aria-live="polite" hidden>
        Copy the tag
      </button>
      {origins.length > 0 ? (
        <p className="quiet">It works on {origins.join(" and ")}.</p>
      ) : (
        <p className="note warn">No site may use it yet. Give your store's address in step 2.</p>
      )}
      {!config.publicUrl && (
        <Form action="/setup/server#tag" className="entry">
          <Field
            name="server"
            label="This server's public address"
            hint={`Sign-in links and the digest's links now point to ${address || "no address"}.`}
            defaultValue={address}
            type="url"
            required
          />
          <button type="submit" className="second">
            Use this address in links
          </button>
        </Form>
      )}
    </>
  );
}
