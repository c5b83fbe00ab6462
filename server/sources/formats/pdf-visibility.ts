// A PDF's text includes words that nobody sees: drawn in the colour behind them, in no ink, or under a black box.

import { type getDocumentProxy, getResolvedPDFJS, type StructuredTextItem } from "unpdf";

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;
type Box = [left: number, bottom: number, right: number, top: number];

interface Shape {
  box: Box;
  /** Undefined unless it is a rectangle of one opaque colour. */
  color?: string;
}

interface Ink {
  /** Undefined for a pattern or an outline. */
  color?: string;
  shapesBefore: number;
}

const PAPER = "#ffffff";
const NO_INK = "none";
const EVERYWHERE: Box = [-1e6, -1e6, 1e6, 1e6];
/** A page with more is a drawing, and holding each word against each shape would take too long. */
const MAX_SHAPES = 5000;
/** A move, three or four lines and a close, as the library encodes them. */
const MAX_RECTANGLE_LENGTH = 16;
const START = { matrix: [1, 0, 0, 1, 0, 0], clip: EVERYWHERE, color: "#000000" as string | undefined, textMode: 0 };

// The library needs this to list what a page draws, and Node 20 lacks it.
ArrayBuffer.prototype.transferToFixedLength ??= function (this: ArrayBuffer, length) {
  return this.slice(0, length);
};

export async function withoutUnseenWords(page: PdfPage, items: StructuredTextItem[]): Promise<StructuredTextItem[]> {
  const { letters, inks, shapes } = await readPainting(page);
  if (shapes.length > MAX_SHAPES) return items;
  let cursor = 0;
  return items.map((item) => {
    // The library lists text and ink apart, both in the order of drawing.
    const start = letters.indexOf(squeeze(item.str), cursor);
    if (start < 0) return item;
    cursor = start;
    const str = item.str.replace(/\S+/g, (word, at: number) => {
      const ink = inks[cursor];
      cursor += squeeze(word).length;
      const x = item.x + (item.width * (at + word.length / 2)) / item.str.length;
      return !ink || isSeen(ink, x, item.y + item.fontSize / 3, shapes) ? word : "";
    });
    return { ...item, str };
  });
}

function squeeze(text: string): string {
  return text.normalize("NFKC").replace(/\s/g, "");
}

function isSeen({ color, shapesBefore }: Ink, x: number, y: number, shapes: Shape[]): boolean {
  const isHere = ({ box: [left, bottom, right, top] }: Shape): boolean =>
    left < x && x < right && bottom < y && y < top;
  if (shapes.some((shape, index) => index >= shapesBefore && shape.color && isHere(shape))) return false;
  // A scan has its words in no ink, above or below the picture of them.
  if (color === NO_INK) return shapes.some((shape) => !shape.color && isHere(shape));
  const behind = shapes.findLast((shape, index) => index < shapesBefore && isHere(shape));
  return color === undefined || color !== (behind ? behind.color : PAPER);
}

/** The page's letters with the ink of each, and the shapes and pictures that it paints. */
async function readPainting(page: PdfPage): Promise<{ letters: string; inks: Ink[]; shapes: Shape[] }> {
  const { OPS, Util } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const painting = { letters: "", inks: [] as Ink[], shapes: [] as Shape[] };
  let state = { ...START, alpha: 1, isBlended: false };
  const saved: (typeof state)[] = [];
  const toPageBox = (box: number[]): Box => {
    const placed = [Infinity, Infinity, -Infinity, -Infinity];
    Util.axialAlignedBoundingBox(box, state.matrix, placed);
    return (Util.intersect(placed, state.clip) as Box | null) ?? [0, 0, 0, 0];
  };
  const transform = (matrix: number[] | null): number[] => Util.transform(state.matrix, matrix ?? START.matrix);

  for (const [index, operator] of fnArray.entries()) {
    const [first, second, third, fourth] = argsArray[index] ?? [];
    if ([OPS.save, OPS.paintFormXObjectBegin, OPS.beginAnnotation].includes(operator)) saved.push({ ...state });
    if ([OPS.restore, OPS.paintFormXObjectEnd, OPS.endAnnotation].includes(operator)) state = saved.pop() ?? state;
    else if (operator === OPS.transform) state.matrix = transform(argsArray[index]);
    else if (operator === OPS.paintFormXObjectBegin) {
      state = { ...state, matrix: transform(first), isBlended: state.isBlended || state.alpha < 1 };
    } else if (operator === OPS.beginAnnotation) {
      state = { ...START, matrix: Util.transform(third, fourth), alpha: 1, isBlended: false };
    } else if (operator === OPS.setFillRGBColor) state.color = first;
    else if (operator === OPS.setFillColorN) state.color = undefined;
    else if (operator === OPS.setTextRenderingMode) state.textMode = first;
    else if (operator === OPS.setGState) {
      const { ca = state.alpha, BM = "source-over", SMask } = Object.fromEntries(first);
      state = { ...state, alpha: ca, isBlended: state.isBlended || BM !== "source-over" || Boolean(SMask) };
    } else if (operator === OPS.constructPath && third) {
      if ([OPS.clip, OPS.eoClip].includes(fnArray[index - 1] ?? 0)) state.clip = toPageBox(third);
      const isPlain = second[0]?.length <= MAX_RECTANGLE_LENGTH && state.alpha === 1 && !state.isBlended;
      const isFilled = first >= OPS.fill && first <= OPS.closeEOFillStroke && state.alpha > 0;
      if (isFilled) painting.shapes.push({ box: toPageBox(third), color: isPlain ? state.color : undefined });
    } else if (operator === OPS.shadingFill) painting.shapes.push({ box: state.clip });
    else if (operator >= OPS.paintImageMaskXObject && operator <= OPS.paintSolidColorImageMask) {
      painting.shapes.push({ box: toPageBox([0, 0, 1, 1]) });
    } else if (operator === OPS.showText) {
      const letters = squeeze(first.map((glyph: { unicode?: string } | null) => glyph?.unicode ?? "").join(""));
      const filled = state.textMode === 0 ? state.color : undefined;
      const color = state.textMode === 3 || state.alpha === 0 ? NO_INK : filled;
      painting.letters += letters;
      for (let count = 0; count < letters.length; count++)
        painting.inks.push({ color, shapesBefore: painting.shapes.length });
    }
  }
  return painting;
}
