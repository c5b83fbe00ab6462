export const searchKeys = {};
