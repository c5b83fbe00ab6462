import type { ReactElement } from "react";
import { DEFAULT_COLOR } from "../../http/widget-settings.ts";
import { ChoiceField, Field, Form, TextField } from "../ui/forms.tsx";
import type { Fields } from "../ui/input.ts";
import { LABELS } from "./settings.ts";

function fieldIn(values: Fields, name: keyof typeof LABELS): { name: string; label: string; defaultValue?: string } {
  return { name, label: LABELS[name], defaultValue: values[name] };
}

export function DetailsForm({ values, canMail }: { values: Fields; canMail: boolean }): ReactElement {
  const timezones = new Set([values.timezone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const digestHint = canMail ? "Sign-in links go here too." : "No mail can be sent until the server has an SMTP_URL.";
  return (
    <Form action="/setup/details#details">
      <Field {...fieldIn(values, "name")} autoComplete="organization" />
      <Field
        {...fieldIn(values, "url")}
        hint="The site that may show the panel."
        inputMode="url"
        autoCapitalize="none"
      />
      <div className="pair">
        <ChoiceField {...fieldIn(values, "timezone")} hint="Days and caps go by it.">
          {[...timezones].sort().map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </ChoiceField>
        <Field {...fieldIn(values, "currency")} hint="For exports that name none." placeholder="USD" maxLength={3} />
      </div>
      <button type="button" id="own-zone" className="plain" hidden />
      <div className="pair">
        <Field {...fieldIn(values, "email")} type="email" />
        <Field {...fieldIn(values, "phone")} type="tel" />
      </div>
      <Field {...fieldIn(values, "replyTime")} placeholder="within one business day" />
      <div className="pair">
        <Field {...fieldIn(values, "to")} hint={digestHint} type="email" />
        <Field {...fieldIn(values, "at")} hint="07:00, unless you choose another." type="time" />
      </div>
      <button type="submit">Save these details</button>
    </Form>
  );
}

export function LookForm({ values }: { values: Fields }): ReactElement {
  // A colour input knows only six digits.
  const color = values.color?.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3") ?? DEFAULT_COLOR;
  return (
    <div className="pair look">
      <Form action="/setup/look#look" id="look-form">
        <Field {...fieldIn({ color }, "color")} hint="The font will be your site's own." type="color" />
        <ChoiceField {...fieldIn(values, "position")}>
          <option value="right">Bottom right</option>
          <option value="left">Bottom left</option>
        </ChoiceField>
        <Field {...fieldIn(values, "label")} placeholder="Ask" maxLength={40} />
        <TextField {...fieldIn(values, "greeting")} rows={3} maxLength={300} />
        <button type="submit">Use this look</button>
      </Form>
      <iframe id="preview" title="Preview of the panel" hidden />
    </div>
  );
}
