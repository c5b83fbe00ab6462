// Store prices are whole ten-thousandths of the currency's main unit, named `…E4`: $12.50 is 125,000.
// Suppliers quote unit prices to four decimals, which cents cannot hold.

const DECIMALS = 4;
/** One whole unit of a currency. */
export const E4 = 10 ** DECIMALS;

export interface Money {
  amount: string;
  currency: string;
}

/** Reads a plain decimal such as "12.50" as ten-thousandths, or null when that would not be exact. */
export function parseE4(text: string): number | null {
  const match = /^(\d+)(?:\.(\d+))?$/.exec(text);
  if (!match) return null;
  const fraction = (match[2] ?? "").replace(/(?<!0)0+$/, "");
  if (fraction.length > DECIMALS) return null;
  const scaled = Number(match[1] + fraction.padEnd(DECIMALS, "0"));
  return Number.isSafeInteger(scaled) ? scaled : null;
}

const decimalsByCurrency = new Map<string, number>();

function currencyDecimals(currency: string): number {
  let decimals = decimalsByCurrency.get(currency);
  if (decimals === undefined) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency });
    decimals = format.resolvedOptions().maximumFractionDigits ?? 2;
    decimalsByCurrency.set(currency, decimals);
  }
  return decimals;
}

/** Writes the currency's own decimals, and more only where the price has them: "12.50", "1500", "0.954". */
export function toMoney(amountE4: number | bigint, currency: string): Money {
  const digits = amountE4.toString().padStart(DECIMALS + 1, "0");
  const whole = digits.slice(0, -DECIMALS);
  const fraction = digits.slice(-DECIMALS).replace(/0+$/, "").padEnd(currencyDecimals(currency), "0");
  return { amount: fraction ? `${whole}.${fraction}` : whole, currency };
}

/** Multiplies first and rounds once, half up, to the smallest coin of the currency. */
export function lineTotalE4(unitE4: number, quantity: number, currency: string): bigint {
  const coinE4 = 10n ** BigInt(DECIMALS - currencyDecimals(currency));
  const exactE4 = BigInt(unitE4) * BigInt(quantity);
  return ((exactE4 + coinE4 / 2n) / coinE4) * coinE4;
}
