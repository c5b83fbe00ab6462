import { z } from "zod";

export const httpUrl = z.url({ protocol: /^https?$/, error: "expected an address such as https://shop.example.com" });
export const nonEmptyText = z.string().trim().min(1);
export const dollarAmount = z.number("expected a number of US dollars, such as 2 or 0.25").min(0).max(1_000_000);
