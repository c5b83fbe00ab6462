import { z } from "zod";

export const address = z.url({ protocol: /^https?$/, error: "expected an address such as https://shop.example.com" });
export const text = z.string().trim().min(1);
export const dollars = z.number("expected a number of US dollars, such as 2 or 0.25").min(0).max(1_000_000);
