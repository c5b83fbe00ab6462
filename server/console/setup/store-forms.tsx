// The Setup page's forms for the store's details and the panel's look.

import type { ReactElement } from "react";
import type { Config } from "../../config/schema.ts";
import { EditForm, type FormState, formValues } from "../ui/edit.tsx";
import { Field, Select, TextArea } from "../ui/forms.tsx";
import { type SettingName, settingProps } from "./settings.ts";

export const STORE_FIELDS: Record<"details" | "look", SettingName[]> = {
  details: ["name", "url", "timezone", "currency", "email", "phone", "replyTime", "to", "at"],
  look: ["color", "position", "label", "greeting"],
};

interface StoreFormProps {
  config: Config;
  form: FormState;
}

export function DetailsForm({ config, form, canMail }: StoreFormProps & { canMail: boolean }): ReactElement {
  const props = settingProps.bind(null, config, form);
  const timezones = new Set([formValues(form).timezone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const digestHint = canMail ? "Sign-in links go here too." : "It is sent once mail is connected, in step 4.";
  return (
    <EditForm action="/setup/details#details" form={form} submit="Save these details">
      <Field {...props("name")} autoComplete="organization" />
      <Field {...props("url", "The site that may show the panel.")} inputMode="url" autoCapitalize="none" />
      <div className="pair">
        <Select {...props("timezone", "Days and caps go by it.")}>
          {[...timezones].sort().map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </Select>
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

export function AppearanceForm({ config, form }: StoreFormProps): ReactElement {
  const props = settingProps.bind(null, config, form);
  return (
    <div className="pair look">
      <EditForm action="/setup/look#look" id="look-form" form={form} submit="Use this look">
        <Field {...props("color", "The font will be your site's own.")} type="color" />
        <Select {...props("position")}>
          <option value="right">Bottom right</option>
          <option value="left">Bottom left</option>
        </Select>
        <Field {...props("label")} placeholder="Ask" maxLength={40} />
        <TextArea {...props("greeting")} rows={3} maxLength={300} />
      </EditForm>
      <iframe id="preview" title="Preview of the panel" hidden />
    </div>
  );
}
