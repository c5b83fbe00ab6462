// A supplier's word on one purchase order, cut down to what a shopper may see. Its addresses, staff and notes are
// never read, and every phrase here is ours.

import type { SupplierOrder } from "../../write/supplier-orders.ts";
import type { XmlNode } from "./xml.ts";

type Stage = Pick<SupplierOrder, "status" | "statusText">;

const processing = (statusText: string | null = null): Stage => ({ status: "processing", statusText });
const onHold = (statusText: string | null = null): Stage => ({ status: "on_hold", statusText });
const plainly = (status: Stage["status"]): Stage => ({ status, statusText: null });

/** By version 1.0.0's number, and version 2.0.0's word in lower case. From the least advanced. */
const STAGES: [string[], Stage][] = [
  [["42", "proofhold"], onHold("Waiting for proof approval")],
  [["43", "arthold"], onHold("Waiting for artwork")],
  [["44", "backorderhold"], onHold("Waiting for stock")],
  // 41 is a credit hold. That is between the store and its supplier, so it reads as any other hold does.
  [["11", "40", "41", "hold"], onHold()],
  [["10", "20", "received", "confirmed"], processing()],
  [["30", "preproduction"], processing("Being prepared for production")],
  [["60", "inproduction"], processing("In production")],
  [["70", "instorage"], processing("Made, and not yet shipped")],
  [["75", "partiallyshipped"], plainly("partly_shipped")],
  [["80", "shipped", "complete"], plainly("shipped")],
  [["99", "canceled"], plainly("cancelled")],
];

/** Null when the supplier says nothing of this purchase order. A reply about another one is never used. */
export function progressOf(number: string, statuses: XmlNode | null, notices: XmlNode | null): SupplierOrder | null {
  const about = (reply: XmlNode | null, name: string): XmlNode[] =>
    (reply?.all(name) ?? []).filter((node) => node.text("purchaseOrderNumber").toLowerCase() === number.toLowerCase());
  const details = about(statuses, "OrderStatus").flatMap((node) => node.all("OrderStatusDetail"));
  const shipped = about(notices, "OrderShipmentNotification");
  const packages = shipped.flatMap((node) => node.all("Package"));
  if (details.length + packages.length === 0) return null;

  const isAllSent =
    packages.length > 0 && shipped.every((node) => node.flag("complete") || node.flag("purchaseOrderShippedInFull"));
  const [shippedAt = null] = packages.flatMap((one) => one.day("shipmentDate") ?? []).sort();
  const tracked = packages.map((one) => ({
    carrier: one.text("carrier") || one.all("FreightDetails")[0]?.text("carrier") || null,
    number: one.text("trackingNumber"),
    url: null,
  }));
  return {
    ...(isAllSent ? plainly("shipped") : overall(details.map(rankOf), packages.length > 0)),
    shippedAt,
    shipments: [...new Map(tracked.filter((one) => one.number).map((one) => [one.number, one])).values()],
  };
}

export function purchaseOrdersIn(reply: XmlNode | null): string[] {
  return (reply?.all("purchaseOrderNumber") ?? []).map(({ content }) => content.trim().toLowerCase());
}

function rankOf(detail: XmlNode): number {
  const rank = (word: string): number => STAGES.findIndex(([words]) => words.includes(word.toLowerCase()));
  const stage = rank(detail.text("statusID") || detail.text("status"));
  const issue = detail.text("issueCategory");
  const isOver = stage >= rank("shipped");
  if (issue && !isOver) return rank(issue) < 0 ? rank("hold") : rank(issue);
  return stage < 0 ? rank("received") : stage;
}

/** One purchase order can be several jobs, and is as far along as the slowest. */
function overall(ranks: number[], hasPackages: boolean): Stage {
  const stages = ranks.sort((a, b) => a - b).flatMap((rank) => STAGES[rank]?.[1] ?? []);
  const [slowest = processing()] = stages;
  if (slowest.status === "shipped") return slowest;
  const hasSent = hasPackages || stages.some(({ status }) => status === "shipped" || status === "partly_shipped");
  return hasSent ? plainly("partly_shipped") : slowest;
}
