export { fetchLesson } from "./fetch";
export { grade, trueChoices, type Finding, type Miss, type Play } from "./grade";
export { readLesson, textFor, type Lesson } from "./lesson";
export { baselineSteps, checkSteps } from "./steps";
export type { LessonText, Listing, Passage } from "./text";
