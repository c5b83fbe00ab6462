// The Setup page's forms for the store's details and the panel's look.

import type { ReactElement } from "react";
import { canMail } from "../../outbox/mail.ts";
import { useServices } from "../ui/context.ts";
import { EditForm, Field, Select, TextArea } from "../ui/forms.tsx";
import { type SettingName, settingFields, settingProps } from "./settings.ts";

export const STORE_FIELDS: Record<"details" | "look", SettingName[]> = {
  details: ["name", "url", "timezone", "currency", "email", "phone", "replyTime", "to", "at"],
  look: ["color", "position", "label", "greeting"],
};

const CORNERS = Object.entries({ right: "Bottom right", left: "Bottom left" });

export function DetailsForm(): ReactElement {
  const { config, outbox } = useServices();
  const props = settingProps.bind(null, config());
  const zones = new Set([config().store.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const zoneOptions = [...zones].sort().map((zone): [string, string] => [zone, zone.replaceAll("_", " ")]);
  const digestHint = canMail(outbox) ? "Sign-in links go here too." : "It is sent once mail is connected, in step 4.";
  const saved = settingFields(config(), STORE_FIELDS.details);
  return (
    <EditForm action="/setup/details#details" saved={saved} submit="Save these details">
      <Field {...props("name")} autoComplete="organization" />
      <Field {...props("url", "The site that may show the panel.")} inputMode="url" autoCapitalize="none" />
      <div className="pair">
        <Select {...props("timezone", "Days and caps go by it.")} options={zoneOptions} />
        <Field {...props("currency", "For exports that name none.")} placeholder="USD" maxLength={3} />
      </div>
      <button type="button" id="own-zone" className="plain" hidden />
      <div className="pair">
        <Field {...props("email")} type="email" />
        <Field {...props("phone")} type="tel" />
      </div>
      <Field {...props("replyTime")} placeholder="within one business day" />
      <div className="pair">
        <Field {...props("to", digestHint)} type="email" />
        <Field {...props("at", "07:00, unless you choose another.")} type="time" />
      </div>
    </EditForm>
  );
}

export function AppearanceForm(): ReactElement {
  const config = useServices().config();
  const props = settingProps.bind(null, config);
  const saved = settingFields(config, STORE_FIELDS.look);
  return (
    <div className="pair look">
      <EditForm action="/setup/look#look" id="look-form" saved={saved} submit="Use this look">
        <Field {...props("color", "The font will be your site's own.")} type="color" />
        <Select {...props("position")} options={CORNERS} />
        <Field {...props("label")} placeholder="Ask" maxLength={40} />
        <TextArea {...props("greeting")} rows={3} maxLength={300} />
      </EditForm>
      <iframe id="preview" title="Preview of the panel" hidden />
    </div>
  );
}
