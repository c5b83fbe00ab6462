import type { Shop } from "../../shop/open.ts";
import type { StateDb } from "../../state/open.ts";

/** Approving and signing take turns across all instances, so the sums that they read cannot be out of date. */
export function withRefundsLocked<Result>(shop: Shop, work: (db: StateDb) => Promise<Result>): Promise<Result> {
  return shop.state.durableTransaction(async (transaction) => {
    await transaction
      .insertInto("locks")
      .values({ name: "refunds" })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ name: "refunds" }))
      .execute();
    return work(transaction);
  });
}
