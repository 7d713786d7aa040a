export * from "./content";
export * from "./examples";
export * from "./command";
export * from "./files";
export * from "./scenario";
export * from "./settings";
export * from "./starters";
export * from "./store";
