import type { ColumnDefinitionBuilder } from "kysely";

export const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey().notNull();
export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
export const ofConversation = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("conversations.id").onDelete("cascade");
