import.meta.glob("./menu/*.ts", { eager: true });
