export * from "./catalogue";
export * from "./explanations";
