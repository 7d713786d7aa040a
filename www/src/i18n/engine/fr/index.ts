import language from "./language.json";
import planner from "./planner.json";
import repairs from "./repairs.json";
import sharing from "./sharing.json";

export default { ...language, ...planner, ...repairs, ...sharing };
