// The smallest workbooks, Word documents and PDFs that their programs would open.

import { zipSync } from "fflate";

const OFFICE = "http://schemas.openxmlformats.org";
const RELATIONS = `${OFFICE}/officeDocument/2006/relationships`;

export function zip(files) {
  const parts = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(parts)));
}

/** A cell is text, a number, `[number, format]`, or `{xml}`. `hidden` lists rows by their numbers. */
export function xlsx(rows, { hidden = [], columns = "", properties = "" } = {}) {
  const formats = [];
  function cellXml(cell) {
    if (typeof cell === "string") return `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
    if (cell.xml) return cell.xml;
    const [value, format] = [cell].flat();
    return `<c s="${format ? formats.push(format) : 0}"><v>${value}</v></c>`;
  }
  const data = rows.map(
    (row, at) => `<row hidden="${Number(hidden.includes(at + 1))}">${row.map(cellXml).join("")}</row>`,
  );
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>`);
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><workbookPr ${properties}/><sheets><sheet name="A" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/worksheets/a.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs><xf/>${styles.join("")}</cellXfs></styleSheet>`,
    "xl/worksheets/a.xml": `<worksheet><cols>${columns}</cols><sheetData>${data.join("")}</sheetData></worksheet>`,
  });
}

export const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (runs, style = "Normal") => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs}</w:p>`;

export function docx(body, footnote = "") {
  const namespace = `xmlns:w="${OFFICE}/wordprocessingml/2006/main"`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="${OFFICE}/package/2006/content-types"/>`,
    "word/document.xml": `<w:document ${namespace}><w:body>${body}</w:body></w:document>`,
    "word/footnotes.xml": `<w:footnotes ${namespace}><w:footnote w:id="1">${footnote}</w:footnote></w:footnotes>`,
  });
}

const drawText = ([text, y, size = 10, x = 50]) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET`;

/** Each page is a list of `[text, y, size, x]`, and of operators as they are written. */
export function pdf(pages) {
  const kids = pages.map((_, index) => `${4 + index * 2} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 595 842] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((lines, index) => {
      const drawn = lines.map((line) => (Array.isArray(line) ? drawText(line) : line)).join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + index * 2} 0 R >>`,
        `<< /Length ${drawn.length} >>\nstream\n${drawn}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + trailer, "latin1");
}
