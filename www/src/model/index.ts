export * from "./examples";
export * from "./files";
export * from "./scenario";
export * from "./settings";
export * from "./store";
