// What the router listens for in the panel's other languages: Spanish, French, German, Portuguese, Japanese, Arabic.
// They are few and model-written. Their job is that a request to act, or for a person, is never taken for a search.

/** Latin-script wordings match from the start of a word. Japanese has no spaces, and Arabic joins its prefixes. */
function cue(latin: RegExp[], ...others: RegExp[]): RegExp {
  const spaced = `\\b(?:${latin.map(({ source }) => source).join("|")})`;
  return new RegExp([spaced, ...others.map(({ source }) => source)].join("|"));
}

export const ACTIONS: [request: RegExp, rule: string][] = [
  [cue([/anula|annul(?:er|ez|e\b|ation)|storn/], /キャンセル(?!リ)|取り?消/, /[اإأ]لغ/), "cancel"],
  [
    cue(
      [
        /reembols|devuelvan|devolver (?:el|mi|o|meu) dinh?e/,
        /rembours/,
        /(?:ruck)?erstatt|geld zuruck/,
        /estorn|dinheiro de volta/,
      ],
      /返金|払い戻/,
      /استرداد|استرجاع (?:ال)?(?:مبلغ|مال|نقود)/,
    ),
    "refund",
  ],
  [
    cue(
      [
        /(?:cambi|modific|corregir|mudar|alterar|trocar)\w*(?: \w+){0,3} (?:direccion|pedido|endereco|morada|encomenda)/,
        /(?:chang|modifi)\w*(?: \w+){0,3} (?:l?adresse|commande)\b/,
        /\w*(?:adresse|bestellung)(?: \w+){0,3} andern|andern(?: \w+){0,3} \w*(?:adresse|bestellung)/,
      ],
      /(?:住所|注文|届け先).{0,6}変更/,
      /(?:تغيير|تعديل).{0,8}(?:عنوان|طلب)/,
    ),
    "change",
  ],
];

export const ASKS_FOR_THE_RULE = cue(
  [/politi[cq]|condicion|conditions de|condicoes|richtlinie|bedingung|plazo|delai|prazo|\w*frist/],
  /条件|ポリシー|規約/,
  /سياسة|شروط/,
);

export const WANTS_A_PERSON = cue(
  [
    /(?:hablar|falar) co[nm]|parler (?:a|avec)|(?:mitarbeiter|mensch|jemand|person)\w* (?:sprechen|reden)/,
    /atencion al cliente|service client|kunden(?:dienst|service)|atendente|un conseiller|un humain|una? (?:humano|persona real|agente)/,
    /queja\b|reclamacao|beschwer/,
  ],
  /担当者|オペレーター|スタッフ|苦情/,
  /موظف|خدمة العملاء|شكوى/,
);

export const ASKS_AFTER_AN_ORDER = cue(
  [
    /(?:mi|meu|minha) (?:pedido|paquete|encomenda|compra)|seguimiento|rastre/,
    /(?:ma|mon) (?:commande|colis)|suivi de/,
    /meine?[mnr]? (?:bestellung|paket|sendung|lieferung)|sendungsverfolgung/,
  ],
  /注文.{0,6}(?:状況|どこ|届|いつ)|届かない|届いていな|追跡/,
  /طلبي|شحنتي|تتبع/,
);

export const ASKS_POLICY = cue(
  [
    /devol[uv]|envi(?:os?|an|am)\b|entrega|garanti[ae]|pagar|pagos?\b|pagamento|frete|trocas?\b/,
    /retour|livr(?:aison|ez|er)|paiement|echang|frais de port/,
    /ruck(?:gabe|send)|zuruck(?:geben|schicken|senden)|umtausch|versand|liefer|zahlung|bezahl|widerruf/,
  ],
  /返品|交換|送料|配送|発送|保証|支払/,
  /[اإ]رجاع|استبدال|شحن|توصيل|ضمان|الدفع/,
);

export const GREETS = cue(
  [
    /^(?:hola |ola )?(?:buen[oa]s(?: \w+)?|salut|bonsoir|guten \w+|moin|servus|oi|bom dia|boa \w+|ayuda|aide|hilfe|ajuda)$/,
  ],
  /^(?:こんにちは|こんばんは|おはよう)/,
  /^(?:مرحبا|[اأ]هلا|السلام عليكم)/,
);

export const TAKES_LEAVE = cue(
  [/^(?:muchas gracias|adios|hasta luego|au revoir|vielen dank|tschuss|(?:muito )?obrigad[oa]|tchau)$/],
  /^(?:ありがとう|さようなら)/,
  /^(?:شكرا|مع السلامة)/,
);
