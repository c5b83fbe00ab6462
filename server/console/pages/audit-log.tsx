import { Hono } from "hono";
import type { AuditRow } from "../../db/state-tables/console.ts";
import { type Column, Pager, readPage, Table, Timestamp } from "../ui/components.tsx";
import type { ConsoleEnv } from "../ui/context.ts";
import { Form } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";

export const auditRoutes = new Hono<ConsoleEnv>().get("/log", async (c) => {
  const { services, session } = c.var;
  const entries = services.state.db.selectFrom("audit").selectAll().orderBy("at", "desc").orderBy("id", "desc");
  const page = await readPage(c, (limit, offset) => entries.limit(limit).offset(offset).execute());
  const columns: Column<AuditRow>[] = [
    { heading: "Change", cell: ({ detail }) => <span className="words">{detail}</span> },
    { heading: "When", kind: "aside", cell: ({ at }) => <Timestamp at={at} /> },
    {
      heading: "Browser",
      kind: "figure",
      cell: (entry) => (session.id.startsWith(entry.session) ? "This one" : <code>{entry.session}</code>),
    },
  ];
  return showPage(
    c,
    "Audit log",
    <>
      <p>Every change made in the console, newest first. The database refuses to alter or remove an entry.</p>
      <Table columns={columns} rows={page.rows} empty="There is nothing on this page." />
      <Pager {...page} />
      <section>
        <h2>Not you?</h2>
        <p>
          This ends every session, this one too, and cancels every link that has not been used. If someone else may know
          the password, change that too.
        </p>
        <Form
          action="/sign-out"
          fields={{ everywhere: "yes", careful: "yes" }}
          submit="Sign out every browser"
          look="second"
        />
      </section>
    </>,
  );
});
