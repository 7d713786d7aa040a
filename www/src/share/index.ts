export * from "./blocks";
export * from "./drafts";
export * from "./import";
export * from "./limits";
export * from "./link";
export * from "./origin";
export * from "./refusal";
export { fromWire, toWire } from "./wire";
