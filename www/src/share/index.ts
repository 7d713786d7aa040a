export * from "./blocks";
export * from "./drafts";
export * from "./import";
export * from "./limits";
export * from "./link";
export * from "./refusal";
export * from "./text";
export { fromWire, toWire } from "./wire";
