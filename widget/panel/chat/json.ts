/** Prototype.js, which older shop software still loads, gives arrays a toJSON that would turn them into strings. */
export function toJson(value: object): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key: string, converted: unknown) {
    return Array.isArray(this[key]) ? this[key] : converted;
  });
}
