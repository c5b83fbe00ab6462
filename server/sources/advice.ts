// Advice that names a flag or a config key. The console, which has neither, puts its own words in place of each.

export const ADVICE = {
  decimal: "with --decimal point or --decimal comma",
  dates: "with --dates day-first or --dates month-first",
  replace: "with --replace",
  ignoreStatus: "give --column status=none",
  ignorePublished: "give --column published=none",
  ignoreCustomer: "give --column customer=none",
  noSuchField: "--column has no field",
  currency: "store.currency in floorwalker.yaml",
  site: "store.url in floorwalker.yaml",
  pageAddress: "Import it by its URL, or see docs/sources.md.",
};
