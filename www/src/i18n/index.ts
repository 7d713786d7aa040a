export * from "./catalogue";
export * from "./explanations";
export { listFormat } from "./intl";
