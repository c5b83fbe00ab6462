import { Hono } from "hono";
import type { AuditRow } from "../../db/state-tables/console.ts";
import { Section, Timestamp } from "../ui/components.tsx";
import type { ConsoleEnv } from "../ui/context.ts";
import { Form } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { type Column, Pager, readPage, Table } from "../ui/lists.tsx";

const EVERYWHERE = { everywhere: "yes", careful: "yes" };

export const auditRoutes = new Hono<ConsoleEnv>().get("/log", async (c) => {
  const { services, session } = c.var;
  const query = services.state.db.selectFrom("audit").selectAll().orderBy("at", "desc").orderBy("id", "desc");
  const entries = await readPage(c, (limit, offset) => query.limit(limit).offset(offset).execute());
  const columns: Column<AuditRow>[] = [
    { heading: "Change", cell: ({ detail }) => <span className="words">{detail}</span> },
    { heading: "When", kind: "aside", cell: ({ at }) => <Timestamp at={at} /> },
    {
      heading: "Browser",
      kind: "figure",
      cell: (entry) => (session.id.startsWith(entry.session) ? "This one" : <code>{entry.session}</code>),
    },
  ];
  const page = (
    <>
      <p>Every change made in the console, newest first. The database refuses to alter or remove an entry.</p>
      <Table columns={columns} rows={entries.rows} empty="There is nothing on this page." />
      <Pager {...entries} />
      <Section title="Not you?">
        <p>
          This ends every session, this one too, and cancels every link that has not been used. If someone else may know
          the password, change that too.
        </p>
        <Form action="/sign-out" fields={EVERYWHERE} submit="Sign out every browser" look="second" />
      </Section>
    </>
  );
  return showPage(c, "Audit log", page);
});
