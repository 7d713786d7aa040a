export { Engine, EngineError, type WatchOptions } from "./engine";
export type { Answer, Arguments, Failure, QueryName } from "./protocol";
export { warmUp } from "./scheduler";
export { CATALOGUE } from "./catalogue";
export { downloaded } from "./thread";
