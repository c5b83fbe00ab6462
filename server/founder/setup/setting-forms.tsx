import type { ReactElement } from "react";
import { DEFAULT_COLOR } from "../../http/widget-settings.ts";
import { Field, Form, Select, TextArea } from "../ui/forms.tsx";
import type { Fields } from "../ui/input.ts";
import { SETTING_LABELS } from "./settings.ts";

function fieldProps(
  values: Fields,
  name: keyof typeof SETTING_LABELS,
): { name: string; label: string; defaultValue?: string } {
  return { name, label: SETTING_LABELS[name], defaultValue: values[name] };
}

export function DetailsForm({ values, canMail }: { values: Fields; canMail: boolean }): ReactElement {
  const timezones = new Set([values.timezone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const digestHint = canMail ? "Sign-in links go here too." : "No mail can be sent until the server has an SMTP_URL.";
  return (
    <Form action="/setup/details#details">
      <Field {...fieldProps(values, "name")} autoComplete="organization" />
      <Field
        {...fieldProps(values, "url")}
        hint="The site that may show the panel."
        inputMode="url"
        autoCapitalize="none"
      />
      <div className="pair">
        <Select {...fieldProps(values, "timezone")} hint="Days and caps go by it.">
          {[...timezones].sort().map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </Select>
        <Field {...fieldProps(values, "currency")} hint="For exports that name none." placeholder="USD" maxLength={3} />
      </div>
      <button type="button" id="own-zone" className="plain" hidden />
      <div className="pair">
        <Field {...fieldProps(values, "email")} type="email" />
        <Field {...fieldProps(values, "phone")} type="tel" />
      </div>
      <Field {...fieldProps(values, "replyTime")} placeholder="within one business day" />
      <div className="pair">
        <Field {...fieldProps(values, "to")} hint={digestHint} type="email" />
        <Field {...fieldProps(values, "at")} hint="07:00, unless you choose another." type="time" />
      </div>
      <button type="submit">Save these details</button>
    </Form>
  );
}

export function AppearanceForm({ values }: { values: Fields }): ReactElement {
  // A colour input knows only six digits.
  const color = values.color?.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3") ?? DEFAULT_COLOR;
  return (
    <div className="pair look">
      <Form action="/setup/look#look" id="look-form">
        <Field {...fieldProps({ color }, "color")} hint="The font will be your site's own." type="color" />
        <Select {...fieldProps(values, "position")}>
          <option value="right">Bottom right</option>
          <option value="left">Bottom left</option>
        </Select>
        <Field {...fieldProps(values, "label")} placeholder="Ask" maxLength={40} />
        <TextArea {...fieldProps(values, "greeting")} rows={3} maxLength={300} />
        <button type="submit">Use this look</button>
      </Form>
      <iframe id="preview" title="Preview of the panel" hidden />
    </div>
  );
}
