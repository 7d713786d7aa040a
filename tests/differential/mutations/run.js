import { compareCases } from "../cases.js";
import { mutatedCase } from "./mutate.js";

compareCases("mutations", mutatedCase);
