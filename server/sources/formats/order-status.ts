// An order's status, as WooCommerce, its plugins and people's own sheets word it.

import type { Order, OrderStatus } from "../../../tools/orders/records.ts";
import { cut, printable } from "../../../tools/text/cut.ts";
import { MAX_LABEL_LENGTH } from "../limits.ts";
import { createLookup, decodeEntities } from "../words.ts";

const statusNamed = createLookup<OrderStatus | "draft">({
  draft: "draft, checkout draft, auto draft, trash, brouillon, borrador, Entwurf",
  pending: `pending, pending payment, awaiting payment, unpaid, attente paiement, en attente de paiement, pendiente,
    pendiente de pago, Zahlung ausstehend, ausstehend, in attesa di pagamento, pendente, pagamento pendente`,
  processing: `processing, paid, new, open, confirmed, unfulfilled, unshipped, not shipped, in progress, in production,
    awaiting fulfillment, awaiting shipment, ready to ship, en cours, en préparation, procesando, en proceso,
    in Bearbeitung, offen, bezahlt, in lavorazione, processando, in behandeling, обработка`,
  on_hold: "on hold, hold, en attente, en espera, in Wartestellung, in sospeso, aguardando, in de wacht, на удержании",
  partly_shipped:
    "partly shipped, partially shipped, partial shipped, part shipped, partially fulfilled, teilversendet",
  shipped: `shipped, fulfilled, dispatched, despatched, sent, in transit, expédié, expédiée, enviado, enviada, versandt,
    versendet, verschickt, spedito, verzonden, отправлен`,
  delivered: "delivered, livré, livrée, entregado, zugestellt, geliefert, consegnato, entregue, bezorgd, доставлен",
  completed: `completed, complete, terminé, terminée, completado, abgeschlossen, fertiggestellt, completato, concluído,
    afgerond, выполнен`,
  cancelled: "cancelled, canceled, annulé, annulée, cancelado, storniert, abgebrochen, annullato, geannuleerd, отменён",
  refunded: "refunded, remboursé, remboursée, reembolsado, rückerstattet, erstattet, rimborsato, terugbetaald",
});

/** A word that we do not know is kept as the store's own. Null for an order that was never placed. */
export function parseOrderStatus(word: string): Pick<Order, "status" | "statusText"> | null {
  const plain = word.replace(/^wc-/i, "");
  const status = statusNamed(plain);
  if (status === "draft") return null;
  if (status) return { status, statusText: null };
  const words = printable(decodeEntities(cut(plain, MAX_LABEL_LENGTH))).replace(/[\s_-]+/g, " ");
  return { status: "other", statusText: words || null };
}
