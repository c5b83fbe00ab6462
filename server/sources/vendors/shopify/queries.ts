// All that is ever sent to Shopify's Admin API. Each is a query, and client.ts takes only a name from this list.

export const API_VERSION = "2026-10";

// Some fields are asked for under their names in the JSON exports, so that one function reads both.
const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
const PICTURE = "preview { image { url } }";
const VARIANTS = `${PAGE_INFO} nodes {
  id sku barcode price compare_at_price: compareAtPrice availableForSale inventoryQuantity inventoryPolicy inventoryItem { tracked }
  selectedOptions { value } media(first: 1) { nodes { ${PICTURE} } } }`;
const LINE_ITEMS = `${PAGE_INFO} nodes { title variantTitle quantity currentQuantity customAttributes { key value } }`;

export const QUERIES = {
  shop: `query Shop {
    currentAppInstallation { accessScopes { handle } }
    shop { currencyCode primaryDomain { url } } }`,

  products: `query Products($first: Int!, $after: String, $filter: String) {
    list: products(first: $first, after: $after, query: $filter, sortKey: ID) { ${PAGE_INFO} nodes {
      id handle title body_html: descriptionHtml vendor product_type: productType tags status onlineStoreUrl
      featuredMedia { ${PICTURE} } options { name } variants(first: $first) { ${VARIANTS} } } } }`,

  variants: `query Variants($id: ID!, $first: Int!, $after: String) {
    owner: product(id: $id) { list: variants(first: $first, after: $after) { ${VARIANTS} } } }`,

  productCount: "query ProductCount { productsCount(limit: null) { count } }",

  productIds: `query ProductIds($first: Int!, $after: String) {
    list: products(first: $first, after: $after, sortKey: ID) { ${PAGE_INFO} nodes { id } } }`,

  orders: `query Orders(
    $first: Int!, $after: String, $filter: String, $email: Boolean!, $phone: Boolean!, $address: Boolean!) {
    list: orders(first: $first, after: $after, query: $filter, sortKey: UPDATED_AT) { ${PAGE_INFO} nodes {
      id name number confirmationNumber test processedAt updatedAt cancelledAt
      email @include(if: $email) phone @include(if: $phone)
      billingAddress @include(if: $address) { phone } shippingAddress @include(if: $address) { phone }
      displayFinancialStatus displayFulfillmentStatus
      totalPriceSet { shopMoney { amount currencyCode } } totalRefundedSet { shopMoney { amount } }
      lineItems(first: $first) { ${LINE_ITEMS} }
      fulfillments { status displayStatus createdAt deliveredAt trackingInfo { carrier: company number url } } } } }`,

  lineItems: `query LineItems($id: ID!, $first: Int!, $after: String) {
    owner: order(id: $id) { list: lineItems(first: $first, after: $after) { ${LINE_ITEMS} } } }`,

  policies: "query Policies { shop { shopPolicies { type title body } } }",

  pages: `query Pages($first: Int!, $after: String) {
    list: pages(first: $first, after: $after) { ${PAGE_INFO} nodes { handle title body isPublished } } }`,
} as const;

export type QueryName = keyof typeof QUERIES;

/** Those with a list inside each node are small, since a query's cost grows with both. */
export const PAGE_SIZES = { products: 25, orders: 25, pages: 50, productIds: 250, variants: 250, lineItems: 250 };
