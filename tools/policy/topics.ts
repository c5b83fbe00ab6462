import { fold, termsOf } from "../text/terms.ts";

type Topic = [asked: RegExp, written: string];

/** Shoppers and policy pages use different words for one thing: "send it back" is a "return". */
const TOPICS: Topic[] = [
  [/\breturn|\b(send|sent|ship|take|bring)\b.{0,25}\bback\b|changed? my mind|\brma\b/, "return"],
  [/\brefund|(money|cash) back|reimburs/, "refund"],
  [/exchange|\bswap|\btrade\b|(wrong|different|another) (size|colou?r)|(doesnt|dont|not) fit/, "exchange"],
  [/cancel|call off/, "cancel cancellation"],
  [/\baddress|\bstreet\b|\bmoved\b/, "address change"],
  [/\bship|deliver|postage|courier|carrier|dispatch/, "shipping delivery"],
  [/how (long|soon|fast|quick)|how many (days|weeks)|\bwhen\b|\bwait\b|turnaround/, "days time"],
  [/\brush\b|urgent|overnight|express|quickest|fastest|faster|next day/, "rush express expedited"],
  [/abroad|overseas|international|worldwide|outside|(ship|deliver)\w* to\b|countr/, "international countries"],
  [/customs|\bdut(y|ies)\b|tariff|\bvat\b|import/, "customs duties taxes"],
  [/how much|\bcost|\bfees?\b|\bcharge|\bprice/, "rates cost charge fee"],
  [/\bpay\b|paypal|credit card|debit|instal+ment|invoice|\bcod\b|\bemi\b/, "payment card accept"],
  [/\btrack/, "tracking"],
  [/discount|coupon|promo code|voucher/, "discount code"],
  [/\blogo\b|artwork|\bfile\b|mock ?up/, "artwork proof"],
  [/\bchest\b|\bwaist\b|siz(e|ing) (chart|guide)|measurement/, "size chart"],
  [/\bhours\b|\bopen\b|\bphone\b|\breach\b/, "contact hours"],
];

/** What went wrong says more than the remedy asked for: "can I return it if it chips" is about damage. */
const REASONS: Topic[] = [
  [/damag|broke|crack|\bchip|crush|\bdent|\bbent\b|\btorn\b|defect|fault|leak|misprint/, "damaged defective"],
  [/warrant|guarantee|(stopped|not|isnt) working|(doesnt|wont) (work|turn|power)/, "warranty defective"],
  [/\blos(t|es)\b|missing|stolen|never (came|arrived|got|showed)/, "lost missing"],
];

/** The terms that a page is likely to use when it answers this question, with their weight beside the question's own. */
export function relatedTermsOf(question: string): { terms: string[]; weight: number }[] {
  const folded = fold(question);
  const termsFor = (topics: Topic[]): string[] => [
    ...new Set(topics.flatMap(([asked, written]) => (asked.test(folded) ? termsOf(written) : []))),
  ];
  return [
    { terms: termsFor(TOPICS), weight: 0.7 },
    { terms: termsFor(REASONS), weight: 2 },
  ];
}
